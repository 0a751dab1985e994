import { addScaled, scaleVector, shiftVector, sumWeighted } from "@gefkit/numerics";
import { riskMeasure } from "@gefkit/scoring";
import { atMost, equal } from "../engine/claims.ts";
import { memoize } from "../engine/memoize.ts";
import { defineStatement } from "../engine/statement.ts";
import { amounts, between, scores } from "../inputs/generators.ts";
import { certifyArgmax } from "../reference/certificate.ts";
import { aCost } from "../subjects/cost.ts";
import type { EntropyView } from "../subjects/entropy.ts";

export const riskMeasureTheorem = defineStatement({
  id: "risk-measure",
  place: 30,
  labels: ["CV §5.1"],
  statement:
    "ρ(x) = C(−x) is a convex risk measure: convex, weakly decreasing, with ρ(x + t) = ρ(x) − t and the penalty F.",
  routes: ["values of ρ", "the axioms, and a certificate that ρ(x) = max −p·x − F(p)"],
  about: aCost,
  inputs: { x: scores(), y: scores(), t: amounts(), share: between(0, 1) },
  claims({ cost, entropy, estimateSize }, { x, y, t, share: weight }) {
    const computeRisk = (returns: Float64Array) => cost(scaleVector(-1, returns));
    const size = estimateSize(x, y, t);
    const mixtureRisk = computeRisk(addScaled(scaleVector(1 - weight, x), weight, y));
    const axioms = [
      atMost("ρ is convex", mixtureRisk, (1 - weight) * computeRisk(x) + weight * computeRisk(y), { size }),
      atMost("ρ(x + |y|) ≤ ρ(x)", computeRisk(addScaled(x, 1, y.map(Math.abs))), computeRisk(x), { size }),
      equal("ρ(x + t) = ρ(x) − t", computeRisk(shiftVector(x, t)), computeRisk(x) - t, { size }),
    ];
    if (!entropy) return axioms;
    const p = getRiskMeasure(entropy).scenario(x);
    return [
      axioms,
      equal("ρ(x) = −p·x − F(p)", computeRisk(x), -sumWeighted(p, x) - entropy.F.value(p), { size }),
      certifyArgmax(entropy, scaleVector(-1, x), p, size),
    ];
  },
});

const getRiskMeasure = memoize(({ F }: EntropyView) => riskMeasure(F));
