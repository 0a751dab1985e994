// G(x) − G(y) − g·(x − y) as a Taylor remainder, for points so near that the values of G cancel.
import { addScaled, type Estimate, estimateSecondDerivative, findMaxAbs } from "@gefkit/numerics";
import { findFinitePoint } from "./numeric-gradient.ts";

/** The maximum number of slope evaluations in one integral. A kink takes four for each bit of accuracy. */
const MAX_SLOPE_EVALUATIONS = 200;
const RELATIVE_TOLERANCE = 1e-12;

interface Panel extends Estimate {
  readonly start: number;
  readonly width: number;
  /** The integrand at five equally spaced points. */
  readonly samples: readonly number[];
}

/** The integral of `computeSlopeChange` over [0, 1], by adaptive Simpson quadrature. `noise` is its rounding error. */
export function integrateSlopeChange(slopeChange: (t: number) => number, noise: number): Estimate {
  const createPanel = (start: number, width: number, [left, middle, right]: readonly number[]): Panel => {
    const [first, second] = [1 / 4, 3 / 4].map((t) => slopeChange(start + t * width));
    const coarse = (width * (left + 4 * middle + right)) / 6;
    const value = (width * (left + 4 * first + 2 * middle + 4 * second + right)) / 12;
    return {
      start,
      width,
      samples: [left, first, middle, second, right],
      value,
      error: Math.abs(value - coarse),
    };
  };
  const panels = [createPanel(0, 1, [0, 1 / 2, 1].map(slopeChange))];
  for (let evaluationCount = 5; ; evaluationCount += 4) {
    const value = panels.reduce((total, panel) => total + panel.value, 0);
    const error = panels.reduce((total, panel) => total + panel.error, 0);
    if (!(error > RELATIVE_TOLERANCE * value + noise) || evaluationCount >= MAX_SLOPE_EVALUATIONS)
      return { value, error };
    const [{ start, width, samples }] = panels.sort((a, b) => b.error - a.error).splice(0, 1);
    panels.push(
      createPanel(start, width / 2, samples),
      createPanel(start + width / 2, width / 2, samples.slice(2)),
    );
  }
}

/**
 * The integral of (1 − t)·G″ from y to y + gap, by the two-point Gauss rule for that weight. The one-point rule
 * gives its error. `value` may be NaN or infinite off its domain.
 */
export function integrateCurvature(
  value: (x: Float64Array) => number,
  y: Float64Array,
  gap: Float64Array,
): Estimate {
  const length = findMaxAbs(gap);
  const direction = gap.map((entry) => entry / length);
  const unit = Math.max(findMaxAbs(y.filter((_, j) => gap[j] !== 0)), 1);
  const evaluateAlong = (s: number) => value(addScaled(y, s * unit, direction));
  const [low, high] = [-1, 1].map((sign) => findFinitePoint(evaluateAlong, 0, sign));
  const applyRule = (node: number, weight: number): Estimate => {
    const curvature = estimateSecondDerivative(evaluateAlong, (node * length) / unit, low, high);
    const factor = weight * (length / unit) ** 2;
    return { value: factor * curvature.value, error: factor * curvature.error };
  };
  const root = Math.sqrt(6);
  const [first, second] = [-1, 1].map((sign) => applyRule((4 + sign * root) / 10, (9 - sign * root) / 36));
  const total = first.value + second.value;
  return {
    value: total,
    error: first.error + second.error + Math.abs(total - applyRule(1 / 3, 1 / 2).value),
  };
}
