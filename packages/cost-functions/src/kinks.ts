import { type Cumulant, FiniteCumulant } from "@gefkit/family";
import { dot, scaleVector } from "@gefkit/numerics";
import { estimateRightDerivative, SHORT_STEP_RATIO } from "./differences.ts";
import type { FirstOrderOracle } from "./oracle.ts";
import { OracleCumulant } from "./oracle-cumulant.ts";
import { getPayoffRanges } from "./payoffs.ts";
import { getLiquidity } from "./probes.ts";

/** The smallest bid–ask spread that counts as a kink, relative to the bundle's range. */
const MIN_SPREAD = 1e-8;

/** The two one-sided slopes of a cost along a bundle, if they differ. The bundle is made dense only if they may. */
export function findKinkAlong(
  cumulant: Cumulant,
  shares: Float64Array,
  getBundle: () => Float64Array,
): { bid: number; ask: number } | undefined {
  const scales = getKinkScales(cumulant);
  if (!scales) return undefined;
  const bundle = getBundle();
  const span = dot(bundle.map(Math.abs), scales.payoffRanges);
  if (span === 0) return undefined;
  const evaluation = cumulant.evaluateAt(shares);
  const estimateBidAsk = (maxStep: number) => {
    const [ask, bid] = [1, -1].map((sign) =>
      estimateRightDerivative(
        (t) => sign * evaluation.computeIncrement(scaleVector(sign * t, bundle)),
        maxStep,
      ),
    );
    const isKink = Math.abs(ask.value - bid.value) > MIN_SPREAD * span + 100 * (ask.error + bid.error);
    return isKink ? { bid: bid.value + 0, ask: ask.value + 0 } : undefined;
  };
  const maxStep = scales.liquidity / span;
  const sides = estimateBidAsk(maxStep);
  return sides && estimateBidAsk(maxStep * SHORT_STEP_RATIO) && sides;
}

/** The scales of a cost that may have kinks. That of a strictly convex entropy has none. */
function getKinkScales(cumulant: Cumulant): Pick<FirstOrderOracle, "liquidity" | "payoffRanges"> | undefined {
  if (cumulant instanceof OracleCumulant) return cumulant;
  if (
    !(cumulant instanceof FiniteCumulant) ||
    cumulant.engine.getShape(cumulant.outcomes.size).strictlyConvex
  )
    return undefined;
  return { liquidity: getLiquidity(cumulant, cumulant), payoffRanges: getPayoffRanges(cumulant) };
}
