import { drawDistribution, type Sampling } from "@gefkit/cost-functions";
import { addScaled, EPSILON, findMaxAbs, sumWeighted } from "@gefkit/numerics";
import type { Scores } from "./rule-parts.ts";

const MIN_REPORT_DISTANCE = 1e-7;

export interface Misreport {
  readonly belief: Float64Array;
  readonly report: Float64Array;
  /** The expected score of the report, less that of the belief itself. */
  readonly gain: number;
}

/** Reports this close to the belief may tie with it through rounding alone. */
const MIN_TIE_DISTANCE = 0.05;

/**
 * The misreport that gains most, one that loses nothing, and a report without zeros that has no score. Each belief is
 * tried against reports ever nearer to it, because a rule that is only slightly improper rewards only small misreports.
 */
export function findProfitableMisreport(scores: Scores, size: number, { runs, random }: Sampling) {
  // A score near 0 is often a difference of terms as large as the scores of an ordinary report.
  const ordinary = Float64Array.from({ length: size }, (_, i) => (2 * (size + i)) / (size * (3 * size - 1)));
  const typical = findMaxAbs(scores(ordinary).filter(Number.isFinite));
  let misreport: Misreport | undefined;
  let tie: Misreport | undefined;
  let unscored: Float64Array | undefined;
  let isTried = false;
  for (let run = 0; run < runs; run++) {
    const belief = drawDistribution(random, size);
    const away = addScaled(drawDistribution(random, size), -1, belief);
    const honest = scores(belief);
    for (let fraction = 1; fraction > MIN_REPORT_DISTANCE; fraction /= 4) {
      const report = addScaled(belief, fraction, away);
      const reported = scores(report);
      if (reported.some(Number.isNaN) && report.every((mass) => mass > 0)) unscored ??= report;
      // An infinite gain counts too. NaN means that one of the two has no expected score.
      const gain = sumWeighted(belief, addScaled(reported, -1, honest));
      if (!(gain > -Infinity)) continue;
      isTried = true;
      const rounding =
        gain === Infinity ? 0 : EPSILON * size * (typical + sumWeighted(belief, reported.map(Math.abs)));
      if (gain > Math.max(1e3 * rounding, misreport?.gain ?? 0)) misreport = { belief, report, gain };
      if (gain >= 0 && fraction * findMaxAbs(away) >= MIN_TIE_DISTANCE) tie ??= { belief, report, gain };
    }
  }
  return { misreport, tie, unscored, isTried };
}
