"""Argmax and fit."""

import numpy as np
from scipy import linalg, optimize, special

from duals import get_argmax, create_closeness_test, get_dual, softmax, find_threshold_by_root

TOLERANCE = 1e-8


def argmax(random, entropy, n):
    q = random.normal(size=n)
    return {"q": q}, create_argmax_peers(entropy, q), create_closeness_test(get_argmax(entropy)(q))


def create_argmax_peers(entropy, q):
    dual, slope = get_dual(entropy)
    if entropy == "shannon":
        import torch
        scores = torch.from_numpy(q)
        return {"numpy": lambda: softmax(q), "scipy.special": lambda: special.softmax(q), "torch": lambda: torch.softmax(scores, 0)}
    by_root = {"scipy brentq": lambda: dual(q - find_threshold_by_root(dual, slope, q))[1]}
    by_sorting = get_argmax("quadratic")
    return by_root | ({"numpy sort": lambda: by_sorting(q)} if entropy == "quadratic" else {})


def fit(random, entropy, n, k):
    table, target = draw_statistic_table(random, n, k)
    return {"table": table, "target": target}, create_fit_peers(entropy, table, target), create_fit_test(entropy, table, target)


def draw_statistic_table(random, n, k):
    """Correlated columns on mixed scales (normal, skewed, 0/1), and the mean of a tilted distribution."""
    table = random.normal(size=(n, 3)) @ random.normal(size=(3, k)) * 0.6 + random.normal(size=(n, k))
    tilt = table @ random.normal(size=k)
    weights = special.expit(1.5 * tilt / tilt.std())
    table[:, 1::3] = np.exp(table[:, 1::3] / 3)
    table[:, 2::3] = table[:, 2::3] > 0.5
    table *= 10.0 ** random.integers(-1, 4, size=k)
    return table, weights @ table / weights.sum()


def create_fit_test(entropy, table, target):
    """The moments are met within 1e-8 deviations, and f'(p) is affine in the statistic where p is positive."""
    exponent = float(entropy.removeprefix("tsallis")) - 1 if "tsallis" in entropy else {"shannon": 0, "quadratic": 1, "burg": -1}[entropy]
    deviations = table.std(axis=0)

    def test(p):
        p = p / p.sum()
        if not (p.min() >= -1e-12 and (np.abs(p @ table - target) / deviations).max() <= TOLERANCE):
            return False
        rows = np.flatnonzero(p > 1e-3 / len(p))[:: max(1, len(p) // 20_000)]
        slopes = special.boxcox(p[rows] * len(p), exponent)
        x = np.c_[(table[rows] - target) / deviations, np.ones(len(rows))]
        return np.abs(x @ np.linalg.lstsq(x, slopes)[0] - slopes).max() <= 1e-3 * np.abs(slopes).max()
    return test


def create_fit_peers(entropy, table, target):
    """Each goes from the raw table to the fitted distribution, under the uniform measure 1/n."""
    n, k = table.shape
    dual, slope = get_dual(entropy)
    start, goal = np.r_[np.zeros(k), slope], np.r_[np.zeros(k), 1]

    def standardized():
        x = np.empty((n, k + 1))
        np.subtract(table, target, out=x[:, :k])
        x[:, k] = 1
        x[:, :k] /= np.sqrt(np.einsum("ij,ij->j", x[:, :k], x[:, :k]) / n)
        return x

    def objective(w, x):
        value, density, curvature = dual(x @ w)
        return value.mean() - w[k], density @ x / n - goal, density, curvature

    def lbfgs():
        x = standardized()
        options = {"gtol": TOLERANCE / 4, "ftol": 0, "maxiter": 500, "maxcor": 30}
        found = optimize.minimize(lambda w: objective(w, x)[:2], start, jac=True, method="L-BFGS-B", options=options)
        return dual(x @ found.x)[1]

    def newton():
        x, w = standardized(), start
        value, gradient, density, curvature = objective(w, x)
        for _ in range(100):
            if np.abs(gradient).max() < TOLERANCE / 4:
                break
            root = x * np.sqrt(curvature / n)[:, None]
            step = linalg.solve(root.T @ root, gradient, assume_a="pos")
            for _ in range(60):
                trial = objective(w - step, x)
                if trial[0] <= value + 1e-13:
                    break
                step /= 2
            w, (value, gradient, density, curvature) = w - step, trial
        return density

    def conic():
        import cvxpy as cp
        x, u = standardized(), cp.Variable(n, nonneg=True)
        terms = {"shannon": -cp.entr(u), "quadratic": cp.square(u), "burg": -cp.log(u), "tsallis1.5": cp.power(u, 1.5)}
        cp.Problem(cp.Minimize(cp.sum(terms[entropy])), [x.T @ u == n * goal]).solve(solver="CLARABEL")
        return u.value

    peers = {"scipy L-BFGS-B": lbfgs, "numpy Newton": newton}
    has_cone = entropy in ("shannon", "quadratic", "burg", "tsallis1.5")
    return peers | ({"cvxpy Clarabel": conic} if has_cone and n * k <= 50_000 else {})
