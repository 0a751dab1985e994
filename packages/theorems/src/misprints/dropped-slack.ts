import { quadratic } from "@gefkit/entropy";
import { rational } from "@gefkit/exact";
import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { scores } from "../inputs/generators.ts";
import { computeProfits, computeState, listSupport } from "../reference/scoring.ts";
import { smooth, strictlyConvex } from "../subjects/hypotheses.ts";
import { aRuleWithEntropy } from "../subjects/rule.ts";

export const droppedSlack = defineStatement({
  id: "dropped-slack",
  place: 60,
  labels: ["CV Eq 12 without μ"],
  statement: "Trading from q to q′ earns the change in score, s_i(p′) − s_i(p).",
  correction:
    "Eq 12 is right to keep the slack μ, which matters at a price of 0: see scoring-market-equivalence.",
  routes: ["the cost function", "the scoring rule"],
  about: aRuleWithEntropy,
  hypotheses: [strictlyConvex, smooth],
  example: quadratic,
  inputs: { q: scores(), next: scores() },
  claims(view, { q, next }) {
    const { exact } = view;
    const [before, after] = [computeState(view, q), computeState(view, next)];
    const profits = computeProfits(view, q, next);
    const changes = Array.from(after.scores, (score, i) => score - before.scores[i]);
    return listSupport(view).map((i) =>
      equal(`the profit on outcome ${i} is the change in score`, profits[i], changes[i], {
        size: view.estimateSize(q, next, before.gradient, after.gradient),
        exact() {
          if (!exact) return undefined;
          const computeWealth = (shares: Float64Array) => rational(shares[i]).sub(exact.conjugate(shares));
          const computeScore = (shares: Float64Array) =>
            exact.gradient(exact.argmax(shares))[i].sub(exact.value(exact.argmax(shares)));
          return [computeWealth(next).sub(computeWealth(q)), computeScore(next).sub(computeScore(q))];
        },
      }),
    );
  },
});
