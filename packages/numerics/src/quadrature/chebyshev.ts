// Chebyshev interpolation on [−1, 1], with Clenshaw–Curtis integration and Euler–Maclaurin summation.

const DEGREE = 24;

/** The extrema of T_degree, ascending. They include both endpoints, so no jump lies outside them. */
export function computeChebyshevPoints(degree: number): number[] {
  return Array.from({ length: degree + 1 }, (_, i) => Math.sin(Math.PI * (i / degree - 0.5)));
}

export const POINTS = computeChebyshevPoints(DEGREE);

const getEndpointWeight = (i: number) => (i === 0 || i === DEGREE ? 0.5 : 1);

/** The discrete cosine transform: row k maps values at the points to the coefficient of T_k. */
export const TRANSFORM = POINTS.map((_, k) =>
  POINTS.map(
    (_, i) =>
      ((2 * getEndpointWeight(i) * getEndpointWeight(k)) / DEGREE) *
      Math.cos((Math.PI * ((k * (DEGREE - i)) % (2 * DEGREE))) / DEGREE),
  ),
);

export function computeDot(x: readonly number[], y: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += x[i] * y[i];
  return total;
}

/** Σ factors_k · rows_k. */
export function combineRows(factors: readonly number[], rows: readonly (readonly number[])[]): number[] {
  const total = rows[0].map(() => 0);
  factors.forEach((factor, k) => {
    if (factor !== 0) for (let i = 0; i < total.length; i++) total[i] += factor * rows[k][i];
  });
  return total;
}

/** By Clenshaw's recurrence. */
export function evaluateSeries(series: readonly number[], s: number): number {
  let [next, after] = [0, 0];
  for (let k = series.length - 1; k > 0; k--) {
    const current = series[k] + 2 * s * next - after;
    after = next;
    next = current;
  }
  return series[0] + s * next - after;
}

function differentiateSeries(series: readonly number[]): number[] {
  const slopes = series.map(() => 0);
  for (let k = series.length - 1; k > 0; k--) slopes[k - 1] = (slopes[k + 1] ?? 0) + 2 * k * series[k];
  slopes[0] /= 2;
  return slopes;
}

/** B₂ᵣ/(2r)!. */
const EULER_MACLAURIN = [1 / 12, -1 / 720, 1 / 30240, -1 / 1209600, 1 / 47900160];

/**
 * The series of the integral from −1 to s or, if `step` > 0, of step times the sum over −1, −1 + step, …, s.
 */
export function integrateSeries(series: readonly number[], step: number): number[] {
  const getCoefficient = (k: number) => series[k] ?? 0;
  const total = [
    0,
    ...series.map((_, k) => ((k === 0 ? 2 : 1) * getCoefficient(k) - getCoefficient(k + 2)) / (2 * (k + 1))),
  ];
  const addTerms = (factor: number, terms: readonly number[]) => {
    for (let k = 0; k < terms.length; k++) total[k] += factor * terms[k];
  };
  if (step > 0) {
    addTerms(step / 2, series);
    let odd = differentiateSeries(series);
    EULER_MACLAURIN.forEach((factor, r) => {
      addTerms(factor * step ** (2 * r + 2), odd);
      odd = differentiateSeries(differentiateSeries(odd));
    });
  }
  total[0] += step * evaluateSeries(series, -1) - evaluateSeries(total, -1);
  return total;
}

/** The weights that evaluate `integrateSeries` at s = 1. At `step` 0 they are the Clenshaw–Curtis weights. */
export function computeWeights(step: number): number[] {
  const createUnitVector = (k: number) => POINTS.map((_, m) => Number(m === k));
  return combineRows(
    POINTS.map((_, k) => (k % 2 ? 0 : evaluateSeries(integrateSeries(createUnitVector(k), step), 1))),
    TRANSFORM,
  );
}

/**
 * Barycentric interpolation: row m maps values at the perturbed `nodes` to the value at Chebyshev point m.
 */
export function buildInterpolationMatrix(nodes: readonly number[]): number[][] {
  const barycentric = nodes.map(
    (node, i) => 1 / nodes.reduce((p, s, m) => (m === i ? p : p * (node - s)), 1),
  );
  return POINTS.map((point) => {
    if (nodes.includes(point)) return nodes.map((node) => Number(node === point));
    const terms = nodes.map((node, i) => barycentric[i] / (point - node));
    const total = terms.reduce((a, b) => a + b);
    return terms.map((term) => term / total);
  });
}
