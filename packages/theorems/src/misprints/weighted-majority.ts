import { shannon } from "@gefkit/entropy";
import { scaleVector } from "@gefkit/numerics";
import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { losses, rates } from "../inputs/generators.ts";
import { playExact } from "../reference/exact.ts";
import { fromTable, playGame } from "../reference/regret.ts";
import { fixedRate, regularized, validCost } from "../subjects/hypotheses.ts";
import { aLearner } from "../subjects/learner.ts";

export const weightedMajority = defineStatement({
  id: "printed-weighted-majority",
  place: 70,
  labels: ["CV §3 as printed"],
  statement: "The weights of round t are the prices at −εL_t.",
  correction:
    "They are the prices at −εL_(t−1), since round t's losses are not yet known: see market-is-ftrl.",
  routes: ["the learner's weights", "the market's prices"],
  about: aLearner,
  hypotheses: [regularized, fixedRate, validCost],
  example: shannon,
  inputs: { losses: losses(), rate: rates() },
  claims(view, { losses, rate }) {
    const T = losses.length;
    const { weights, totals } = playGame(view.createLearner(rate), fromTable(losses), T);
    const { exact } = view.entropy ?? {};
    return Array.from(view.prices(scaleVector(-rate, totals[T])), (price, i) =>
      equal(`w_T = p(−εL_T), entry ${i}`, weights[T - 1][i], price, {
        size: 1,
        exact() {
          const played = exact && playExact(exact, rate, losses).weights;
          return played && [played[T - 1][i], played[T][i]];
        },
      }),
    );
  },
});
