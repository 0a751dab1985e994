import { createSampling } from "@gefkit/cost-functions";
import { convex, type Entropy } from "@gefkit/entropy";
import { createInputError, formatList, sumWeighted } from "@gefkit/numerics";
import { findProfitableMisreport } from "./misreports.ts";
import type { Scores } from "./rule-parts.ts";

/** F(p) = p·s(p) of a user's rule, whose propriety is tested once for each number of outcomes. */
export function createRuleEntropy(scores: Scores, size: number | undefined): Entropy {
  const checked = new Set<number>();
  const assertProper = (length: number) => {
    if (checked.has(length)) return;
    const { misreport } = findProfitableMisreport(scores, length, createSampling({}));
    if (misreport) {
      throw createInputError(
        `The rule is not proper, so it has no entropy: believing [${formatList(misreport.belief)}], it pays to report [${formatList(misreport.report)}].`,
        { point: misreport.belief },
      );
    }
    checked.add(length);
  };
  if (size !== undefined) assertProper(size);
  const computeProperScores = (p: Float64Array) => {
    assertProper(p.length);
    return scores(p);
  };
  return convex({
    value: (p) => sumWeighted(p, computeProperScores(p)),
    gradient: computeProperScores,
    size,
  });
}
