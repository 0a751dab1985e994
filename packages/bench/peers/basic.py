"""Small jobs that a notebook does by the thousand: values, gradients, scores, draws, and a claim's bounds."""

import numpy as np
from scipy import optimize

from duals import create_closeness_test, softmax


def get_value_and_gradient(entropy):
    """F and its gradient."""
    return {
        "shannon": (lambda p: p @ np.log(p), lambda p: np.log(p) + 1),
        "quadratic": (lambda p: p @ p, lambda p: 2 * p),
        "tsallis1.3": (lambda p: ((p**1.3).sum() - 1) / 0.39, lambda p: (1.3 * p**0.3 - 1) / 0.39),
    }[entropy]


def value_and_gradient(random, entropy, n):
    """The answer is the value, then the first slopes."""
    p = random.dirichlet(np.ones(n))
    value, gradient = get_value_and_gradient(entropy)

    def both():
        return [value(p), *gradient(p)[:5]]

    return {"p": p}, {"numpy": both}, create_closeness_test(both())


def scores(random, entropy, n):
    p = random.dirichlet(np.ones(n))
    rule = {"shannon": lambda: np.log(p), "quadratic": lambda: 2 * p - p @ p, "spherical": lambda: p / np.sqrt(p @ p)}[entropy]
    return {"p": p}, {"numpy": rule}, create_closeness_test(rule())


def sample(random, n):
    """As many draws as outcomes. They pass if their mean is within six standard errors."""
    q = np.linspace(0, 3, n) + random.normal(size=n)
    p, outcomes = softmax(q), np.arange(n)
    mean = p @ outcomes
    error = np.sqrt(p @ (outcomes - mean) ** 2 / n)
    peers = {"numpy": lambda: np.random.default_rng(1).choice(n, size=n, p=p)}
    return {"q": q}, peers, lambda draws: len(draws) == n and abs(np.mean(draws) - mean) <= 6 * error


def arbitrage(random, n, k):
    """The least and greatest price of a claim that the prices of an LMSR on a table allow."""
    table, claim = random.uniform(size=(n, k)), random.normal(size=n)
    moments, prices = np.r_[table.T, np.ones((1, n))], np.r_[table.mean(axis=0), 1]

    def by_programs():
        return [sign * optimize.linprog(sign * claim, A_eq=moments, b_eq=prices).fun for sign in (1, -1)]

    return {"table": table, "claim": claim}, {"scipy HiGHS": by_programs}, create_closeness_test(by_programs(), 1e-7)
