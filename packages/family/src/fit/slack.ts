// Slack adds the ℓ1 penalty Σ slack_j |θ_j| to the dual objective, with a kink wherever a θ_j is 0. These are the
// orthant-wise subgradient and steps for it.

export type LinearSolver = (gradient: Float64Array) => Float64Array;

/** The minimum-norm subgradient. Entries past the length of `slack` are copied. */
export function computeMinNormSubgradient(residual: Float64Array, theta: Float64Array, slack: Float64Array) {
  return residual.map((entry, j) => {
    if (!(slack[j] > 0)) return entry;
    return isInactive(residual, theta, slack, j) ? 0 : entry + slack[j] * Math.sign(theta[j] || -entry);
  });
}

/** Whether column j is within its slack at θ_j = 0, so that its constraint does not bind. */
export function isInactive(residual: Float64Array, theta: Float64Array, slack: Float64Array, j: number) {
  return slack[j] > 0 && theta[j] === 0 && Math.abs(residual[j]) <= slack[j];
}

/** Sets to 0 each θ_j that the step from `previous` took out of its orthant. */
export function projectOntoOrthant(
  theta: Float64Array,
  previous: Float64Array,
  gradient: Float64Array,
  slack: Float64Array,
): void {
  for (let j = 0; j < slack.length; j++)
    if (slack[j] > 0 && theta[j] * (previous[j] || -gradient[j]) <= 0) theta[j] = 0;
}

/**
 * The piecewise Newton step: each θ_j that would cross 0 stays there, and the remainder of the step is solved
 * without it. `maxStep` is the multiple of `direction` at which the first θ_j is 0.
 */
export function computeOrthantStep(
  gradient: Float64Array,
  theta: Float64Array,
  slack: Float64Array | undefined,
  columns: readonly number[],
  createSolver: (active: readonly number[]) => LinearSolver,
): { direction: Float64Array; maxStep: number } {
  const direction = new Float64Array(gradient.length);
  let [active, remaining] = [columns, 1];
  for (;;) {
    const step = createSolver(active)(gradient);
    const isTowardKink = (j: number) => slack?.[j] && step[j] * (theta[j] || -gradient[j]) < 0;
    const distances = active.map((j) => (isTowardKink(j) ? -(theta[j] + direction[j]) / step[j] : Infinity));
    const length = Math.max(Math.min(remaining, ...distances), 0);
    active.forEach((j, s) => {
      direction[j] = distances[s] <= length ? -theta[j] : direction[j] + length * step[j];
    });
    if (!(length < remaining)) break;
    active = active.filter((_, s) => distances[s] > length);
    remaining -= length;
  }
  const crossing = columns.filter((j) => slack?.[j] && theta[j] * direction[j] < 0);
  return { direction, maxStep: Math.min(...crossing.map((j) => -theta[j] / direction[j])) };
}
