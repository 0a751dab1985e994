"""Members, Hessians, divergences, users' own entropies, orders, reduction and exact arithmetic."""

from fractions import Fraction

import numpy as np
from scipy import optimize, special

from core import draw_statistic_table
from duals import get_argmax, create_closeness_test, get_conjugate, softmax


def draw_table_and_theta(random, entropy, n, k):
    table, _ = draw_statistic_table(random, n, k)
    return table, random.normal(size=k) / table.std(axis=0) / np.sqrt(k) / (n if entropy == "quadratic" else 1)


def member(random, entropy, n, k):
    """The distribution at theta and its mean, in a family that is already built."""
    table, theta = draw_table_and_theta(random, entropy, n, k)
    argmax = get_argmax(entropy)
    return {"table": table, "theta": theta}, {"numpy": lambda: argmax(table @ theta) @ table}, create_closeness_test(argmax(table @ theta) @ table)


def hessian(random, entropy, n, k):
    table, theta = draw_table_and_theta(random, entropy, n, k)
    argmax = get_argmax(entropy)

    def covariance():
        p = argmax(table @ theta)
        rates = p if entropy == "shannon" else (p > 0) / 2
        root = (table - rates @ table / rates.sum()) * np.sqrt(rates)[:, None]
        return root.T @ root

    return {"table": table, "theta": theta}, {"numpy": covariance}, create_closeness_test(covariance())


def conjugate(random, entropy, n):
    q = random.normal(size=n)
    compute_cost = get_conjugate(entropy)
    return {"q": q}, {"numpy": lambda: compute_cost(q)}, create_closeness_test(compute_cost(q))


def divergence(random, entropy, n):
    p, r = random.dirichlet(np.ones(n), size=2)
    peers = {
        "shannon": {"numpy": lambda: p @ np.log(p / r), "scipy.special": lambda: special.rel_entr(p, r).sum()},
        "quadratic": {"numpy": lambda: (p - r) @ (p - r)},
        "tsallis1.3": {"numpy": lambda: (p**1.3 + r**0.3 * (0.3 * r - 1.3 * p)).sum() / 0.39},
        "tsallis1.5": {"numpy": lambda: (p**1.5 + 0.5 * r**1.5 - 1.5 * p * np.sqrt(r)).sum() / 0.75},
        "burg": {"numpy": lambda: (p / r - np.log(p / r) - 1).sum()},
    }[entropy]
    return {"p": p, "r": r}, peers, create_closeness_test(peers["numpy"]())


def own_argmax(random, kind, n):
    """The peers are given what gefkit is: the function, with no derivative or conjugate worked out by hand."""
    import cvxpy as cp
    q = random.normal(size=n) / np.sqrt(n)
    value = (lambda p: (special.xlogy(p, p) + p * p).sum()) if kind == "separable" else (lambda p: -2 * np.log(np.sqrt(p).sum()))

    def conic():
        p = cp.Variable(n)
        entropy = cp.sum(cp.square(p) - cp.entr(p)) if kind == "separable" else -2 * cp.log(cp.sum(cp.sqrt(p)))
        cp.Problem(cp.Maximize(q @ p - entropy), [cp.sum(p) == 1]).solve(solver="CLARABEL", tol_gap_abs=1e-12, tol_gap_rel=1e-12)
        return p.value

    def sequential():
        simplex = {"type": "eq", "fun": lambda p: p.sum() - 1}
        start = np.full(n, 1 / n)
        return optimize.minimize(lambda p: value(p) - q @ p, start, method="SLSQP", bounds=[(1e-12, 1)] * n, constraints=simplex, tol=1e-14).x

    def is_stationary(p):
        slopes = np.log(p) + 2 * p if kind == "separable" else -1 / np.sqrt(p) / np.sqrt(p).sum()
        return abs(p.sum() - 1) < 1e-8 and np.ptp(q - slopes) < 1e-4

    return {"q": q}, {"cvxpy Clarabel": conic} | ({"scipy SLSQP": sequential} if n <= 100 else {}), is_stationary


def limit_order(random, entropy, n):
    """Opens a market and buys a third of the outcomes up to a price of 0.9. The answer is the fill."""
    q, bundle = random.normal(size=n) / n, (np.arange(n) % 3 == 0) * 1.0
    argmax = get_argmax(entropy)

    def by_root():
        high = 1.0
        while bundle @ argmax(q + high * bundle) < 0.9:
            high *= 8
        return optimize.brentq(lambda x: bundle @ argmax(q + x * bundle) - 0.9, 0, high, xtol=1e-15)

    return {"q": q, "bundle": bundle}, {"scipy brentq": by_root}, create_closeness_test(by_root(), 1e-8)


def reduction(random, n, k):
    """The complete market behind an LMSR on a table: its prices, and the cost there of one lifted bundle."""
    table, theta = draw_table_and_theta(random, "shannon", n, k)

    def reduced():
        q, lifted = table @ theta, table @ (theta / 10)
        return np.r_[softmax(q)[:5], special.logsumexp(q + lifted) - special.logsumexp(q)]

    return {"table": table, "theta": theta}, {"numpy": reduced}, create_closeness_test(reduced())


def exact_argmax(random, n):
    """The quadratic argmax of floats, taken as exact rationals."""
    q = random.normal(size=n) / np.sqrt(n)

    def by_sorting():
        scores = [Fraction(x) for x in q]
        total, level = 0, None
        for count, score in enumerate(sorted(scores, reverse=True), 1):
            total += score
            if score <= (total - 2) / count:
                break
            level = (total - 2) / count
        return [float(max(score - level, 0) / 2) for score in scores]

    return {"q": q}, {"Python fractions": by_sorting}, create_closeness_test(by_sorting(), 0)


def checks(_random, _entropy):
    """No peer offers this. The answer is the number of checks that fail."""
    return {}, {}, lambda failures: failures[0] == 0
