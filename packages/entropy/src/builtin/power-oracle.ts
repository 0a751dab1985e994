// The oracle shared by the Cressie–Read (power) entropies: burg, shannon, quadratic and tsallis.
import { createInputError, MIN_SIMD_LENGTH, sum } from "@gefkit/numerics";
import type { ValidatedOptions } from "../options.ts";
import type { EntropyOracle, RegretConstants } from "../oracle.ts";
import { createSeparableOracle } from "../separable/oracle.ts";
import { PowerGenerator } from "../separable/power.ts";

const MAX_DECIMAL_EXPONENT = 302;

/** An f with f″(u) = u^(α−2). */
interface PowerFunction {
  readonly alpha: number;
  f(u: number): number;
  /** Σ f(p_i) by a SIMD kernel, for long distributions. */
  sumValues?(p: Float64Array): number;
  /** f′(1). */
  readonly derivativeAtOne: number;
}

export function createPowerOracle(
  { alpha, f, sumValues, derivativeAtOne }: PowerFunction,
  options: ValidatedOptions,
): EntropyOracle {
  const { scale, measure, bounds } = options;
  const [low, high] = bounds;
  const totalMeasure = measure ? sum(measure) : 1;
  assertRepresentable(alpha, totalMeasure);
  const hasActiveUpperBound = () =>
    high < Infinity && (measure ?? [1]).some((weight) => weight > 0 && weight * high < 1);
  const oracle = createSeparableOracle(
    { scale, measure, generator: new PowerGenerator(alpha, f, derivativeAtOne, bounds, 1 / totalMeasure) },
    {
      getShape: () => ({
        steep: alpha <= 1 && low === 0 && !hasActiveUpperBound(),
        strictlyConvex: true,
        smooth: true,
        proved: true,
      }),
      getRegretConstants(size) {
        const weights = measure?.filter((weight) => weight > 0) ?? new Float64Array(size).fill(1);
        const { stability, tight, inverseCurvature } = computeUnitScaleConstants(alpha, weights, low);
        return {
          stability: stability / scale,
          tight: tight && low === 0 && !hasActiveUpperBound(),
          inverseCurvature: inverseCurvature / scale,
        };
      },
    },
  );
  if (!sumValues || measure || low > 0 || high < Infinity) return oracle;
  return { ...oracle, value: (p) => (p.length < MIN_SIMD_LENGTH ? oracle.value(p) : scale * sumValues(p)) };
}

/** At u = 1/Σν, f′ scales as u^(α−1) and f″ as u^(α−2). Shannon's formulas use neither power. */
function assertRepresentable(alpha: number, totalMeasure: number): void {
  const maxPower = Math.max(Math.abs(alpha - 1), Math.abs(alpha - 2));
  if (alpha === 1 || maxPower * Math.abs(Math.log10(totalMeasure)) <= MAX_DECIMAL_EXPONENT) return;
  throw createInputError(
    `measure sums to ${totalMeasure}, at which this entropy's derivatives overflow or underflow; normalize it to sum to 1.`,
  );
}

/**
 * At scale 1 the Jacobian of the prices is diag(w) − wwᵀ/W with w_i = ν_i u_i^(2−α), so its entries sum in
 * absolute value to 2(W − Σw²/W) ≤ 2W(N − 1)/N, and h ≤ W.
 */
function computeUnitScaleConstants(alpha: number, weights: Float64Array, low: number): RegretConstants {
  const count = weights.length;
  const totalMeasure = sum(weights);
  const minWeight = weights.reduce((a, b) => Math.min(a, b));
  const maxWeight = weights.reduce((a, b) => Math.max(a, b));
  const maxTotalRate =
    alpha <= 2 ? (alpha < 1 ? minWeight : totalMeasure) ** (alpha - 1) : totalMeasure * low ** (2 - alpha);
  const bound = count === 1 ? 0 : (2 * maxTotalRate * (count - 1)) / count;
  const createConstants = (stability: number, tight: boolean) => ({
    stability,
    tight,
    inverseCurvature: maxTotalRate,
  });

  if (alpha === 2)
    return createConstants(
      2 * (totalMeasure - sum(weights.map((weight) => weight * (weight / totalMeasure)))),
      true,
    );
  if (alpha > 2 && count === 2)
    return createConstants(Math.min(bound, 4 * totalMeasure ** (alpha - 2) * maxWeight), false);
  return createConstants(
    bound,
    alpha === 1 || bound === Infinity || (alpha > 1 && alpha < 2 && minWeight === maxWeight),
  );
}
