// Central finite differences with error bounds that remain valid near a kink.
import { addScaled, createUnitVector, dot, findMaxAbs, sum } from "@gefkit/numerics";
import { type Claim, equal } from "../engine/claims.ts";
import type { View } from "../engine/statement.ts";

const MIN_RELATIVE_ERROR = 1e-12;

type Field<Value> = (x: Float64Array) => Value;

/** The claim f(x + d) − f(x − d) = 2·gradient(x)·d, up to the variation of gradient·d along the segment. */
export function checkGradient(
  name: string,
  f: Field<number>,
  gradient: Field<Float64Array>,
  x: Float64Array,
  d: Float64Array,
  size: number,
): Claim {
  const [forward, backward] = [addScaled(x, 1, d), addScaled(x, -1, d)];
  const [slope, ...others] = [x, forward, backward].map((point) => dot(gradient(point), d));
  const error = 2 * others.reduce((total, other) => total + Math.abs(other - slope), 0);
  return equal(name, f(forward) - f(backward), 2 * slope, { size, error });
}

/** The derivative of `field` along d. `errors` is the difference between the two one-sided quotients. */
export function estimateSlopes(field: Field<Float64Array>, x: Float64Array, d: Float64Array, step: number) {
  const [up, centre, down] = [step, 0, -step].map((h) => field(addScaled(x, h, d)));
  return {
    slopes: centre.map((_, i) => (up[i] - down[i]) / (2 * step)),
    errors: centre.map((_, i) => Math.abs(up[i] - 2 * centre[i] + down[i]) / step),
  };
}

/** Σ_ij |∂p_i/∂q_j|, with its error. */
export function sumJacobian(prices: Field<Float64Array>, q: Float64Array, step: number) {
  let [value, error] = [0, 0];
  for (const j of q.keys()) {
    const { slopes, errors } = estimateSlopes(prices, q, createUnitVector(q.length, j), step);
    value += sum(slopes.map(Math.abs));
    error += sum(errors);
  }
  return { value, error };
}

/** The relative step size that balances truncation error against the subject's own error. */
export const getRelativeStep = ({ accuracy }: View) => Math.sqrt(Math.max(accuracy, MIN_RELATIVE_ERROR));

/** The conditioning of the prices, as a claim's `error`: their change when each score moves by relative·size. */
export function boundPriceError(prices: Field<Float64Array>, q: Float64Array, size: number) {
  return (relative: number) => {
    const centre = prices(q);
    const computeChange = (j: number, h: number) =>
      findMaxAbs(addScaled(prices(addScaled(q, h, createUnitVector(q.length, j))), -1, centre));
    const step = relative * size;
    return q.reduce((total, _, j) => total + computeChange(j, step) + computeChange(j, -step), 0);
  };
}
