// The limit of a sequence sampled at geometrically spaced arguments: finite, infinite or undetermined.
import { EPSILON, type Estimate } from "@gefkit/numerics";
import { RESULT_TOLERANCE } from "./noise.ts";

/** Not a power of two, so that cancellation in the function shows as irregular increments. */
const GROWTH_FACTOR = 3;
const MAX_ARGUMENT = 1e300;
/** An increment is resolved if it is this many times its error bound. */
const MIN_SIGNAL_TO_NOISE = 1e5;
/** Successive ratios of increments that agree this well show that the error bound is pessimistic. */
const RATIO_TOLERANCE = 1e-5;
/** Increments that shrink by less than this fraction are steady. */
const STEADY_TOLERANCE = 1e-4;
/** Logarithmic growth counts as unbounded once it has lasted this many samples. */
const MIN_STEADY_SAMPLE_COUNT = 7;
/** Linear growth counts as unbounded once an increment is this many scales. */
const MIN_LINEAR_INCREMENT = 32;
/** The change of the ratio r of increments, over (1 − r)², is 0 for a power law and 1/(p + 1) for 1/logᵖ. */
const MAX_RATIO_DRIFT = 0.05;
const MAX_EXTRAPOLATED_SAMPLE_COUNT = 24;
/** The last entries of a sampled sequence may be noisy, but must keep this fraction of a steady increment. */
const MAX_NOISY_SAMPLE_COUNT = 3;
const MIN_LATE_FRACTION = 0.99;

/**
 * The limit of a nondecreasing f(t) as t grows from 1, to RESULT_TOLERANCE of `scale`: Infinity if f grows steadily,
 * undefined if overflow or rounding comes first. f gives a bound on its error. A plateau before `minArgument` is not
 * taken as final. `argument` is a t at which f is near its limit.
 */
export function findLimit(
  f: (t: number) => Estimate,
  scale: number,
  minArgument = 1,
): { value: number | undefined; argument: number } {
  const samples: Estimate[] = [];
  let resolved: number[] = [];
  let argument = 1;
  for (let t = 1; t < MAX_ARGUMENT; t *= GROWTH_FACTOR) {
    const sample = f(t);
    if (!Number.isFinite(sample.value)) break;
    samples.push(sample);
    const values = samples.map(({ value }) => value);
    const increment = getIncrement(values, 0);
    const isResolved =
      increment > MIN_SIGNAL_TO_NOISE * sample.error ||
      (increment > MIN_SIGNAL_TO_NOISE * EPSILON * (scale + Math.abs(sample.value)) &&
        Math.abs(getRatio(values, 0) / getRatio(values, 1) - 1) < RATIO_TOLERANCE);
    if (isResolved) resolved = values;
    if (increment < -4 * sample.error) return { value: undefined, argument };
    if (sample.error <= RESULT_TOLERANCE * scale) argument = t;
    if (!isResolved && increment <= 4 * sample.error && t >= minArgument) break;
  }
  if (growsSteadily(resolved, samples, scale)) return { value: Infinity, argument };

  const candidates = [estimateFromPlateau(resolved, samples)];
  const ratio = getRatio(resolved, 0);
  if (ratio < 1 && Math.abs(ratio - getRatio(resolved, 1)) <= MAX_RATIO_DRIFT * (1 - ratio) ** 2)
    candidates.push(extrapolateByAitken(resolved.slice(-MAX_EXTRAPOLATED_SAMPLE_COUNT)));
  const best = candidates.reduce((a, b) => (b.error < a.error ? b : a));
  const tolerance = RESULT_TOLERANCE * (scale + Math.abs(best.value - samples[0]?.value));
  const isUpperBound = samples.every(({ value, error }) => value - 4 * error <= best.value + tolerance);
  return { value: best.error <= tolerance && isUpperBound ? best.value : undefined, argument };
}

/**
 * The limit of a short sequence whose error is a sum of geometric terms, and whose last entries may be noisy:
 * -Infinity if it decreases steadily, undefined if it is undetermined.
 */
export function findSampledLimit(values: readonly number[], scale: number): number | undefined {
  const tolerance = RESULT_TOLERANCE * scale;
  const negated = values.map((value) => -value);
  for (let lag = 0; lag <= MAX_NOISY_SAMPLE_COUNT; lag++) {
    const prefix = negated.slice(0, values.length - lag);
    const isRegular = Math.abs(getRatio(prefix, 0) / getRatio(prefix, 1) - 1) < MAX_RATIO_DRIFT;
    const decrease = getIncrement(prefix, 0);
    const continues =
      decrease > tolerance / STEADY_TOLERANCE && getIncrement(negated, 0) > MIN_LATE_FRACTION * decrease;
    if (isRegular && continues && hasSteadyIncrements(prefix)) return -Infinity;
  }
  for (let lag = 0; lag <= MAX_NOISY_SAMPLE_COUNT; lag++) {
    const { value, error } = estimateFiniteLimit(values.slice(0, values.length - lag), tolerance);
    if (error <= tolerance / 4) return value;
  }
  return undefined;
}

function estimateFiniteLimit(values: readonly number[], tolerance: number): Estimate {
  const last = {
    value: values[values.length - 1],
    error: Math.abs(getIncrement(values, 0)) + Math.abs(getIncrement(values, 1)),
  };
  // Aitken's method gives a diverging geometric sequence a finite antilimit, from which the entries recede.
  const extrapolated = extrapolateByAitken(values);
  const getDistance = (lag: number) => Math.abs(values[values.length - 1 - lag] - extrapolated.value);
  const isApproached =
    getDistance(0) <= getDistance(1) + tolerance && getDistance(1) <= getDistance(2) + tolerance;
  return isApproached && extrapolated.error < last.error ? extrapolated : last;
}

/** The increment that ends `lag` entries before the last; NaN if there is none. */
function getIncrement(values: readonly number[], lag: number): number {
  return values[values.length - 1 - lag] - values[values.length - 2 - lag];
}

function getRatio(values: readonly number[], lag: number): number {
  return getIncrement(values, lag) / getIncrement(values, lag + 1);
}

/** Whether the increments at the end of an increasing sequence have stopped shrinking. */
function hasSteadyIncrements(values: readonly number[]): boolean {
  const last = getIncrement(values, 0);
  const lag = Math.max(2, values.length >> 3);
  return (
    last > 0 && [1, lag].every((earlier) => last >= (1 - STEADY_TOLERANCE) * getIncrement(values, earlier))
  );
}

function growsSteadily(resolved: readonly number[], samples: readonly Estimate[], scale: number): boolean {
  const increment = getIncrement(resolved, 0);
  const continues = samples.every(
    ({ value, error }, i) =>
      i < Math.max(resolved.length, 1) || value - samples[i - 1].value + 4 * error >= increment / 2,
  );
  // A run that overflow cuts short shows only growth that is at least linear, and far beyond the scale.
  const isLinear =
    getRatio(resolved, 0) >= GROWTH_FACTOR * (1 - RESULT_TOLERANCE) &&
    increment > MIN_LINEAR_INCREMENT * scale;
  return (
    continues && (isLinear || (resolved.length >= MIN_STEADY_SAMPLE_COUNT && hasSteadyIncrements(resolved)))
  );
}

/** The sample with the least error, counting rounding and the geometric tail of the increments after it. */
function estimateFromPlateau(resolved: readonly number[], samples: readonly Estimate[]): Estimate {
  const ratio = getRatio(resolved, 0);
  const tailFactor = ratio < 1 ? 1 / (1 - ratio) : 1;
  let best = { value: Number.NaN, error: Infinity };
  for (let i = Math.max(resolved.length, 1); i < samples.length; i++) {
    const error = tailFactor * (Math.abs(samples[i].value - samples[i - 1].value) + samples[i].error);
    if (error < best.error) best = { value: samples[i].value, error };
  }
  return best;
}

/** The limit by Aitken's method, repeated: the entry that agrees best with the two before it. */
function extrapolateByAitken(values: readonly number[]): Estimate {
  let best = { value: Number.NaN, error: Infinity };
  for (let row = values; row.length >= 5;) {
    const above = row;
    row = above.slice(2).map((x, i) => x - (x - above[i + 1]) ** 2 / (x - 2 * above[i + 1] + above[i]));
    for (let i = 2; i < row.length; i++) {
      const error = Math.abs(row[i] - row[i - 1]) + Math.abs(row[i - 1] - row[i - 2]);
      if (error < best.error) best = { value: row[i], error };
    }
  }
  return best;
}
