// From a function's values at the 33 Chebyshev points of [−1, 1] to a polynomial. A model of f takes hundreds
// of these, so they are kept in plain arrays, which cost far less to make than typed ones.
import { computeChebyshevPoints } from "@gefkit/numerics";

const ORDER = 32;
const HALF = ORDER / 2;

/** cos(πj/32), from 1 down to −1. */
export const POINTS = computeChebyshevPoints(ORDER).reverse();

/** Entry 16k + j weighs the values at ±POINTS[j] in the coefficient of T_k. */
const TRANSFORM = new Float64Array((HALF + 1) * HALF).map((_, entry) => {
  const [k, j] = [Math.floor(entry / HALF), entry % HALF];
  const cosine = POINTS[ORDER - Math.abs(((j * k) % (2 * ORDER)) - ORDER)];
  return cosine / (j === 0 ? 2 : 1) / (k === 0 ? ORDER : HALF);
});

const sums = new Float64Array(HALF);
const differences = new Float64Array(HALF);

/** The discrete cosine transform, of the values less a line so that it adds no rounding of its own. */
export function chebyshevSeries(values: readonly number[]): number[] {
  const middle = values[HALF];
  const lean = (values[0] - values[ORDER]) / 2;
  for (let j = 0; j < HALF; j++) {
    const right = values[j] - middle - lean * POINTS[j];
    const left = values[ORDER - j] - middle + lean * POINTS[j];
    sums[j] = right + left;
    differences[j] = right - left;
  }
  const series = POINTS.slice();
  // T_k and T_(32 − k) agree at the even points, and are opposite at the odd ones.
  for (let k = 0; k <= HALF; k++) {
    const pairs = k % 2 === 0 ? sums : differences;
    let [even, odd] = [0, 0];
    for (let j = HALF - 2; j >= 0; j -= 2) {
      even += pairs[j] * TRANSFORM[k * HALF + j];
      odd += pairs[j + 1] * TRANSFORM[k * HALF + j + 1];
    }
    series[k] = even + odd;
    series[ORDER - k] = even - odd;
  }
  series[0] += middle;
  series[1] += lean;
  return series;
}

/** Row k holds the coefficients of T_k. */
const POWERS = [Float64Array.of(1), Float64Array.of(0, 1)];
for (let k = 2; k <= ORDER; k++)
  POWERS.push(Float64Array.of(0, ...POWERS[k - 1]).map((entry, j) => 2 * entry - (POWERS[k - 2][j] ?? 0)));

/** The series up to `degree`, in powers. Safe because it falls off faster than the coefficients of T_k grow. */
export function toPowers(series: readonly number[], degree: number): number[] {
  const powers = series.slice(0, degree + 1);
  for (let j = 0; j <= degree; j++) {
    let total = 0;
    for (let k = degree - ((degree - j) % 2); k >= j; k -= 2) total += series[k] * POWERS[k][j];
    powers[j] = total;
  }
  return powers;
}
