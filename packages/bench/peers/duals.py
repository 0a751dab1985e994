"""The entropies as a numpy user writes them: F(p) = sum nu f(p / nu), through the conjugate f*."""

import numpy as np
from scipy import optimize


def get_dual(entropy):
    """z -> (f*(z), f*'(z), f*''(z)), and f'(1)."""
    def shannon(z):
        return (np.exp(z - 1),) * 3

    def quadratic(z):
        u = np.maximum(z, 0) / 2
        return u * u, u, (z > 0) / 2

    def burg(z):
        return -1 - np.log(-z), -1 / z, 1 / (z * z)

    def tsallis(z):
        base = (alpha - 1) * z + 1 / alpha
        base = np.maximum(base, 0) if alpha > 1 else base
        u = base ** (1 / (alpha - 1))
        return u * base / alpha, u, np.divide(u, base, out=np.zeros_like(u), where=base > 0)

    if entropy.startswith("tsallis"):
        alpha = float(entropy.removeprefix("tsallis"))
        return tsallis, 1 / alpha
    return {"shannon": (shannon, 1.0), "quadratic": (quadratic, 2.0), "burg": (burg, -1.0)}[entropy]


def softmax(q):
    p = np.exp(q - q.max())
    p /= p.sum()
    return p


def find_threshold_by_sorting(q):
    """For the quadratic entropy."""
    z = np.sort(q)[::-1]
    level = (np.cumsum(z) - 2) / np.arange(1, len(q) + 1)
    return level[np.count_nonzero(z > level) - 1]


def find_threshold_by_root(dual, slope, q):
    low = q.max() - slope
    step = 1.0
    while dual(q - low - step)[1].sum() > 1:
        step *= 8
    return optimize.brentq(lambda t: dual(q - t)[1].sum() - 1, low - 1e-9, low + step, xtol=1e-14)


def spherical_cost(q):
    """The lambda with |(q - lambda)+| = 1, by sorting."""
    z = np.sort(q)[::-1]
    counts = np.arange(1, len(q) + 1)
    means = np.cumsum(z) / counts
    level = means - np.sqrt(np.maximum((1 - np.cumsum(z * z)) / counts + means * means, 0))
    return level[np.count_nonzero(z > level) - 1]


def spherical_argmax(q):
    p = np.maximum(q - spherical_cost(q), 0)
    return p / p.sum()


def get_argmax(entropy):
    """The fastest plain numpy argmax."""
    if entropy == "spherical":
        return spherical_argmax
    dual, slope = get_dual(entropy)
    if entropy == "shannon":
        return softmax
    if entropy == "quadratic":
        return lambda q: np.maximum(q - find_threshold_by_sorting(q), 0) / 2
    return lambda q: dual(q - find_threshold_by_root(dual, slope, q))[1]


def get_conjugate(entropy):
    """The fastest plain numpy cost function."""
    if entropy == "spherical":
        return spherical_cost
    dual, slope = get_dual(entropy)

    def log_sum_exp(q):
        top = q.max()
        return top + np.log(np.exp(q - top).sum())

    def by_sorting(q):
        tau = find_threshold_by_sorting(q)
        p = np.maximum(q - tau, 0) / 2
        return tau + p @ p

    def by_root(q):
        tau = find_threshold_by_root(dual, slope, q)
        return tau + dual(q - tau)[0].sum()

    return {"shannon": log_sum_exp, "quadratic": by_sorting}.get(entropy, by_root)


def create_closeness_test(expected, tolerance=1e-10):
    """A test of an answer, relative to the greatest expected entry."""
    expected = np.ravel(expected)
    return lambda answer: np.abs(np.ravel(answer) - expected).max() <= tolerance * np.abs(expected).max()
