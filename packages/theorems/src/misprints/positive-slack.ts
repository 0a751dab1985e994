import { quadratic } from "@gefkit/entropy";
import { rational } from "@gefkit/exact";
import { createUnitVector } from "@gefkit/numerics";
import { isTrue } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { scores } from "../inputs/generators.ts";
import { computeState, listSupport } from "../reference/scoring.ts";
import { smooth, unbounded } from "../subjects/hypotheses.ts";
import { aRuleWithEntropy } from "../subjects/rule.ts";

export const positiveSlack = defineStatement({
  id: "printed-positive-slack",
  place: 120,
  labels: ["CV Eq 13 as printed"],
  statement: "At a price of 0 the slack μ_i is above 0.",
  correction: "It is 0 where the price has only just reached 0: see scoring-market-equivalence.",
  routes: ["the prices", "the slack, from ∇F"],
  about: aRuleWithEntropy,
  hypotheses: [smooth, unbounded],
  example: quadratic,
  inputs: { q: scores() },
  getEdgeCase: ({ F, N }) => ({
    q: [F.gradient(createUnitVector(N, 0))].find((q) => q.every(Number.isFinite)),
  }),
  claims(view, { q }) {
    const { p, slack } = computeState(view, q);
    return listSupport(view).map((i) => ({
      ...isTrue(`outcome ${i} has a price or a slack above 0`, p[i] > 0 || slack[i] > 0),
      exact() {
        const solution = view.exact?.maximize(q);
        const isPositive = solution?.distribution[i].add(solution.multipliers[i]).gt(0);
        return solution && [rational(Number(isPositive)), rational(1)];
      },
    }));
  },
});
