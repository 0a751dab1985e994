import { isComplete, OracleCumulant } from "@gefkit/cost-functions";
import { type Entropy, isEntropy } from "@gefkit/entropy";
import type { Cumulant } from "@gefkit/family";
import { getMarketCumulant, isMarket, type Market, market } from "@gefkit/market";
import {
  catchGefError,
  catchOutsideHull,
  createInputError,
  formatValue,
  isRecord,
  type NamedVector,
  scaleVector,
  type Vector,
  validateDistribution,
  validateFunction,
  validateNumber,
  validateVector,
} from "@gefkit/numerics";

type Cost = (shares: Float64Array) => number;

/** A convex risk measure ρ(x) = C(−x), of returns x with one entry per outcome. */
export interface RiskMeasure {
  /** ρ(x): the cash that must be added to x to make it acceptable. */
  value(returns: NamedVector): number;
  /** The distribution that attains ρ(x) = max −p·x − penalty(p): the stress scenario. */
  scenario(returns: NamedVector): Float64Array;
  /** F(p), how implausible the measure finds a scenario; Infinity for one that it rules out. */
  penalty(distribution: NamedVector): number;
}

/**
 * The risk measure of an entropy, a complete market or a cost function. A cost that is seen not to be valid or
 * not to be convex throws. A market's shares outstanding play no part.
 *
 * @example riskMeasure(shannon()).value([1, -1]) // the entropic risk, log(e⁻¹ + e)
 */
export function riskMeasure(source: Entropy | Market | Cost): RiskMeasure {
  const getCumulant = createCumulantGetter(source);
  const validateInput = (name: string, x: NamedVector) => {
    const cumulant = getCumulant(() => validateVector(name, x).length);
    return { cumulant, vector: cumulant.axis.validateSparse(name, x) };
  };
  const evaluateAt = (returns: NamedVector) => {
    const { cumulant, vector } = validateInput("returns", returns);
    return cumulant.evaluateAt(scaleVector(-1, vector));
  };
  return {
    value: (returns) => evaluateAt(returns).value,
    scenario: (returns) => evaluateAt(returns).computeGradient(),
    penalty(distribution) {
      const { cumulant, vector } = validateInput("distribution", distribution);
      const p = catchGefError(() => validateDistribution("distribution", vector));
      return (p && catchOutsideHull(() => cumulant.evaluateConjugate(p).value)) ?? Infinity;
    },
  };
}

/** An entropy or a cost may fit any number of outcomes, so its market waits for the first returns. */
function createCumulantGetter(source: Entropy | Market | Cost): (size: () => number) => Cumulant {
  if (isMarket(source)) {
    const cumulant = requireConvexCumulant(source);
    return () => cumulant;
  }
  if (!isEntropy(source) && typeof source !== "function")
    throw createInputError(
      `riskMeasure takes an entropy, a complete market or a cost function, not ${formatValue(source)}.`,
    );
  let last: Cumulant | undefined;
  return (getSize) => {
    const outcomes = (isEntropy(source) ? source.size : undefined) ?? getSize();
    if (last?.axis.size !== outcomes)
      last = requireConvexCumulant(
        isEntropy(source) ? market({ entropy: source, outcomes }) : market({ cost: source, outcomes }),
      );
    return last;
  };
}

function requireConvexCumulant(source: Market): Cumulant {
  const cumulant = getMarketCumulant(source);
  if (!isComplete(cumulant))
    throw createInputError("riskMeasure needs a complete market; use the one from reduce() or liftMarket.");
  if (cumulant instanceof OracleCumulant) cumulant.assertConvex("a risk measure");
  return cumulant;
}

/**
 * The cost function C(q) = ρ(−q) of a risk measure, to give to `market`.
 *
 * @example market({ cost: costOfRisk((x) => -Math.min(...x)), dimension: 3 })
 */
export function costOfRisk(
  risk: RiskMeasure | ((returns: Float64Array) => number),
): (shares: Vector) => number {
  // An entropy has a `value` too, which is not a risk.
  if (isRecord(risk) && !("scenario" in risk))
    throw createInputError(
      "risk is an object that is not a risk measure; give riskMeasure(source), or a function of the returns.",
    );
  const value = validateFunction(
    "risk",
    isRecord(risk) ? (risk as unknown as RiskMeasure).value : (risk as Cost),
  );
  return (shares) =>
    validateNumber(
      "The result of risk",
      value.call(risk, scaleVector(-1, validateVector("shares", shares))),
      "extended",
    );
}
