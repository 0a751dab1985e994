"""Argmax and fit on shapes that are hard for a solver, and with bounds, slack, or no solution."""

import numpy as np
from scipy import linalg, optimize

from core import TOLERANCE, create_argmax_peers, create_fit_peers, create_fit_test, draw_statistic_table
from duals import get_argmax, create_closeness_test, get_dual


def hard_argmax(random, entropy, shape, n):
    """Nearly equal scores leave about half of the outcomes with mass under a sparse entropy."""
    q = np.sort(random.normal(size=n)) if shape == "sorted" else random.normal(size=n) * 4 / n ** {"quadratic": 1}.get(entropy, 0.5)
    peers = {"numpy sort": lambda: get_argmax(entropy)(q)} if entropy == "spherical" else create_argmax_peers(entropy, q)
    return {"q": q}, peers, create_closeness_test(get_argmax(entropy)(q), 1e-8)


def hard_fit(random, entropy, shape, n, k):
    table, target = draw_statistic_table(random, n, k)
    if shape == "sorted rows":
        table = table[np.argsort(table[:, 0])]
    if shape == "rare column":
        table[:, -1] = np.isin(np.arange(n), random.choice(n, 5))
        target[-1] = 10 / n
    if shape == "dummies":
        table[:, -3:] = np.eye(3)[random.integers(3, size=n)]
        target[-3:] = 0.25, 0.25, 0.5
    if shape in ("near boundary", "boundary"):
        is_on = table[:, 2] > 0
        face = table[is_on].mean(axis=0)
        face[2] = table[:, 2].max()
        target = face + (1e-6 if shape == "near boundary" else 0) * (target - face)
    test = create_fit_test(entropy, table, target)
    return {"table": table, "target": target}, create_fit_peers(entropy, table, target), test


def infeasible_fit(random, entropy, n, k):
    """Each target is within its column's range. The answer is a separating direction."""
    table, _ = draw_statistic_table(random, n, k)
    centre, deviations = table.mean(axis=0), table.std(axis=0)
    target = centre + 0.9 * (np.where(random.random(k) < 0.5, table.min(axis=0), table.max(axis=0)) - centre)

    def linear_program():
        x = np.c_[(table - target) / deviations, np.ones(n)]
        found = optimize.linprog(np.r_[np.zeros(k), -1], A_ub=x, b_ub=np.zeros(n), bounds=(-1, 1))
        return found.x[:k] / deviations

    def nearest_point():
        x = (table - target) / deviations
        p = optimize.nnls(np.r_[x.T, 1e3 * np.ones((1, n))], np.r_[np.zeros(k), 1e3])[0]
        return -(p @ x) / deviations

    peers = {"scipy HiGHS": linear_program, "scipy nnls": nearest_point}
    return {"table": table, "target": target}, peers, lambda d: (table @ d).max() < target @ d


def limited_fit(random, entropy, limit, n, k):
    """With weights within [0.4, 1.7] of the design, or with each moment allowed a tenth of a deviation."""
    table, target = draw_statistic_table(random, n, k)
    deviations = table.std(axis=0)
    slack = deviations / 10 if limit == "slack" else np.zeros(k)
    low, high = (0.4, 1.7) if limit == "bounds" else (0, np.inf)
    target = table.mean(axis=0) + (0.6 if limit == "bounds" else 1) * (target - table.mean(axis=0))
    dual, slope = get_dual(entropy)
    edges = [{"shannon": np.log(u) + 1, "quadratic": 2 * u}[entropy] if 0 < u < np.inf else np.sign(u - 1) * np.inf for u in (low, high)]
    goal, penalty = np.r_[np.zeros(k), 1], np.r_[slack / deviations, 0]

    def objective(w, x):
        z = x @ w
        clipped = np.clip(z, *edges)
        value, density, curvature = dual(clipped)
        return (value + density * (z - clipped)).mean() - w[k], density @ x / n - goal, density, curvature * (z == clipped)

    def standardized():
        return np.c_[(table - target) / deviations, np.ones(n)]

    def lbfgs():
        """The penalty is made smooth by splitting w into its positive and negative parts."""
        x = standardized()

        def split(parts):
            value, gradient = objective(parts[: k + 1] - parts[k + 1 :], x)[:2]
            return value + np.tile(penalty, 2) @ parts, np.r_[penalty + gradient, penalty - gradient]

        options = {"gtol": TOLERANCE / 4, "ftol": 0, "maxiter": 500, "maxcor": 30}
        start = np.r_[np.zeros(k), slope, np.zeros(k + 1)]
        parts = optimize.minimize(split, start, jac=True, method="L-BFGS-B", bounds=[(0, None)] * len(start), options=options).x
        return objective(parts[: k + 1] - parts[k + 1 :], x)[2]

    def newton():
        x, w = standardized(), np.r_[np.zeros(k), slope]
        for _ in range(50):
            _, gradient, density, curvature = objective(w, x)
            if np.abs(gradient).max() < TOLERANCE / 4:
                break
            root = x * np.sqrt(curvature / n)[:, None]
            w = w - linalg.solve(root.T @ root, gradient, assume_a="pos")
        return density

    peers = {"scipy L-BFGS-B": lbfgs} | ({"numpy Newton": newton} if limit == "bounds" else {})
    expected = lbfgs() / n

    def test(p):
        p = p / p.sum()
        return ((np.abs(p @ table - target) - slack) / deviations).max() <= 4 * TOLERANCE and create_closeness_test(expected, 1e-5)(p)

    return {"table": table, "target": target, "slack": slack}, peers, test
