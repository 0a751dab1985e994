import { addScaled, findMaxAbs, sumWeighted } from "@gefkit/numerics";
import { atMost, equal, isTrue, sumNorms } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { distributions } from "../inputs/generators.ts";
import { boundPriceError } from "../reference/differences.ts";
import { strictlyConvex } from "../subjects/hypotheses.ts";
import { aRule } from "../subjects/rule.ts";

/** Strict propriety is tested only if the report differs from the belief by more than this. */
const MIN_DISTINCT_DISTANCE = 0.01;

export const properScoring = defineStatement({
  id: "proper-scoring",
  place: 40,
  labels: ["CV Eq 1", "CV Eq 2", "CV Eq 7", "CV Eq 8", "CV Eq 9"],
  statement:
    "The rule s of F is proper: p·s(p) = F(p), and reporting p while believing r loses D_F(r, p). The shares s(p) have prices p and cost 0.",
  correction: "The sum in Eq 8 is over j, not i.",
  routes: ["the scores", "F, its divergence and its conjugate"],
  about: aRule,
  hypotheses: [strictlyConvex],
  inputs: { belief: distributions(), report: distributions() },
  claims({ rule, entropy }, { belief, report }) {
    const [truthful, reported] = [rule.scores(belief), rule.scores(report)];
    const [best, expected] = [sumWeighted(belief, truthful), sumWeighted(belief, reported)];
    const size = sumNorms(truthful, reported, entropy?.estimateSize() ?? 0);
    const isProper = atMost("r·s(p) ≤ r·s(r)", expected, best, { size });
    if (!entropy) return isProper;
    const { F } = entropy;
    const [loss, terms] = [F.divergence(belief, report), size + sumNorms(F.gradient(report))];
    const error = boundPriceError(entropy.prices, reported, terms);
    const prices = F.argmax(reported);
    return [
      isProper,
      equal("r·s(r) = F(r)", best, F.value(belief), { size }),
      equal("r·s(r) − r·s(p) = D_F(r, p)", best - expected, loss, { size: terms }),
      findMaxAbs(addScaled(belief, -1, report)) > MIN_DISTINCT_DISTANCE && isTrue("D_F(r, p) > 0", loss > 0),
      equal("C(s(p)) = 0", F.conjugate(reported), 0, { size: terms }),
      Array.from(report, (mass, i) =>
        equal(`the prices at s(p) are p, entry ${i}`, prices[i], mass, { size: 1, error }),
      ),
    ];
  },
});
