"""Trades and learner rounds, as plain numpy loops."""

import numpy as np

from duals import get_argmax, create_closeness_test, get_conjugate

STEPS = 200


def create_trading_loop(bundles, compute_cost):
    def loop():
        q, costs = np.zeros(bundles.shape[1]), []
        before = compute_cost(q)
        for bundle in bundles:
            q += bundle
            after = compute_cost(q)
            costs.append(after - before)
            before = after
        return costs

    return loop


def trade(random, entropy, n):
    """Dense trades from q = 0, each a few percent of the scale. The answer is their costs."""
    bundles = 0.03 * random.normal(size=(STEPS, n))
    loop = create_trading_loop(bundles, get_conjugate(entropy))
    return {"bundles": bundles}, {"numpy": loop}, create_closeness_test(loop(), 1e-7)


def table_trade(random, entropy, n, k):
    table, bundles = random.uniform(size=(n, k)), 0.03 * random.normal(size=(STEPS, k))
    compute_cost = get_conjugate(entropy)
    loop = create_trading_loop(bundles, lambda q: compute_cost(table @ q))
    return {"table": table, "bundles": bundles}, {"numpy": loop}, create_closeness_test(loop(), 1e-7)


def sparse_trade(random, n):
    """One security at a time in the LMSR. The loop keeps a running sum, which is quick but drifts."""
    picks, amounts = random.integers(n, size=50 * STEPS), random.normal(size=50 * STEPS)

    def loop():
        weights, total, costs = np.ones(n), float(n), []
        for i, amount in zip(picks, amounts):
            change = weights[i] * np.expm1(amount)
            costs.append(np.log1p(change / total))
            weights[i] += change
            total += change
        return costs

    return {"picks": picks, "amounts": amounts}, {"numpy": loop}, create_closeness_test(loop())


def rounds(random, entropy, n):
    """Follow the regularized leader at rate 0.1. The answer is the last weights, then the regret."""
    losses = random.uniform(size=(STEPS, n))
    weights_at = get_argmax(entropy)

    def loop():
        totals, own = np.zeros(n), 0.0
        for loss in losses:
            own += weights_at(-0.1 * totals) @ loss
            totals += loss
        return np.r_[weights_at(-0.1 * totals), own - totals.min()]

    return {"losses": losses}, {"numpy": loop}, create_closeness_test(loop())
