"""Quotes in combinatorial markets. Every peer is given the cost before the trade, and solves first_time for the cost after."""

import cvxpy as cp
import numpy as np
from scipy.optimize import brentq

from duals import create_closeness_test

# A share of the cost function, within the reach of the conic solvers.
TOLERANCE = 1e-7


def conic(variable, generator, constraints, solvers):
    """C(θ) by each solver. The problem is compiled first_time, with θ as a parameter, and never warm-started."""
    theta = cp.Parameter(variable.shape)
    objective = cp.Maximize(cp.sum(cp.multiply(theta, variable)) - generator)

    def cost_by(solver, settings):
        problem = cp.Problem(objective, constraints)

        def cost(shares):
            theta.value = shares
            return problem.solve(solver=solver, warm_start=False, **settings)

        return cost

    settings = {"CLARABEL": {}, "OSQP": {"eps_abs": 1e-7, "eps_rel": 1e-7}, "SCS": {"eps": 1e-7}}
    return {f"cvxpy {solver}": cost_by(solver, settings[solver]) for solver in solvers}


def quotes(random, shape, exact, costs):
    """Shares as large as the scale, and a dense bundle a third of that."""
    shares, bundle = random.normal(size=shape), random.normal(size=shape) / 3
    before = exact(shares)
    peers = {name: lambda cost=cost: [cost(shares + bundle) - before] for name, cost in costs.items()}
    after = exact(shares + bundle)
    is_correct = lambda answer: create_closeness_test(after, TOLERANCE)(answer + before)
    return {"shares": shares, "bundle": bundle}, peers, is_correct


def sinkhorn(shares):
    kernel, columns = np.exp(shares), np.ones(len(shares))
    while True:
        rows = 1 / (kernel @ columns)
        sums = rows @ kernel
        if np.abs(sums * columns - 1).max() < 1e-12:
            return -np.log(rows).sum() - np.log(columns).sum()
        columns = 1 / sums


def ranking_quote(random, entropy, n):
    v = cp.Variable((n, n), nonneg=entropy == "quadratic")
    margins = [cp.sum(v, axis=0) == 1, cp.sum(v, axis=1) == 1]
    if entropy == "shannon":
        return quotes(random, (n, n), sinkhorn, conic(v, -cp.sum(cp.entr(v)), margins, ["CLARABEL", "SCS"]))

    def exact(shares):
        problem = cp.Problem(cp.Maximize(cp.sum(cp.multiply(shares, v)) - cp.sum_squares(v)), margins)
        return problem.solve(solver="CLARABEL", tol_gap_abs=1e-12, tol_gap_rel=1e-12, tol_feas=1e-12)

    return quotes(random, (n, n), exact, conic(v, cp.sum_squares(v), margins, ["CLARABEL", "OSQP"]))


def choice_quote(random, entropy, n, k):
    """Shannon's generator has no formula in the prices, so its peer is the recurrence in logarithms."""

    def symmetric(shares):
        logs = np.r_[0, np.full(k, -np.inf)]
        for share in shares:
            logs[1:] = np.logaddexp(logs[1:], logs[:-1] + share)
        return logs[k]

    def capped(shares):
        prices_at = lambda level: np.clip((shares - level) / 2, 0, 1)
        level = brentq(lambda level: prices_at(level).sum() - k, shares.min() - 2, shares.max(), xtol=1e-14)
        return (shares - prices_at(level)) @ prices_at(level)

    if entropy == "shannon":
        return quotes(random, n, symmetric, {"numpy": symmetric})
    v = cp.Variable(n)
    return quotes(random, n, capped, conic(v, cp.sum_squares(v), [v >= 0, v <= 1, cp.sum(v) == k], ["CLARABEL", "OSQP"]))
