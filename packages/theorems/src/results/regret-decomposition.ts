import { dot, findMaxAbs, scaleVector, sum } from "@gefkit/numerics";
import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { losses, rates } from "../inputs/generators.ts";
import { boundPriceError } from "../reference/differences.ts";
import { fromTable, playGame } from "../reference/regret.ts";
import { fixedRate, regularized, strictlyConvex, validCost } from "../subjects/hypotheses.ts";
import { aLearner } from "../subjects/learner.ts";

export const regretDecomposition = defineStatement({
  id: "regret-decomposition",
  place: 120,
  statement:
    "ε times the regret against expert i is the maker's loss on i, q_(T,i) − C(q_T) + C(0), plus Σ D_C(q_t, q_(t−1)).",
  routes: ["the learner's losses", "the market's costs and prices"],
  about: aLearner,
  hypotheses: [regularized, fixedRate, validCost, strictlyConvex],
  inputs: { losses: losses(), rate: rates() },
  runs: 50,
  claims(view, { losses, rate }) {
    const T = losses.length;
    const { loss, totals } = playGame(view.createLearner(rate), fromTable(losses), T);
    const q = totals.map((total) => scaleVector(-rate, total));
    const computeDivergence = (t: number) => {
      const step = scaleVector(-rate, losses[t]);
      const divergence = view.entropy?.F.conjugateDivergence(q[t], step);
      return divergence ?? view.quote(q[t], step) - dot(view.prices(q[t]), step);
    };
    const slippage = sum(Float64Array.from(losses, (_, t) => computeDivergence(t)));
    const makerLoss = q[T][0] - view.cost(q[T]) + view.cost(q[0]);
    // The learner and the market round their shares differently, and steep prices amplify the difference.
    const priceErrors = q.map((shares) => boundPriceError(view.prices, shares, findMaxAbs(shares)));
    const boundError = (relative: number) =>
      rate * view.N * sum(Float64Array.from(priceErrors, (f) => f(relative)));
    const precision = { size: T * view.estimateSize(q[T]), error: boundError };
    return equal("ε·regret = loss + slippage", rate * (loss - totals[T][0]), makerLoss + slippage, precision);
  },
});
