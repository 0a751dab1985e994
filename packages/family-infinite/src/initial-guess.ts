// The initial guess of a fit: a unimodal location-scale density on each coordinate, estimated from the target
// crossings and projected onto the family by weighted least squares. It affects only the running time.
import { computeGramMatrix, createZeros, getRow, PivotedCholesky } from "@gefkit/numerics";
import { type CoordinateDomain, isInDomain } from "./coordinate.ts";
import type { FamilyModel } from "./integrand.ts";
import type { Link } from "./link.ts";

const COINCIDENCE_TOLERANCE = 1e-15;
const RANK_TOLERANCE = 1e-11;

export interface LocationScaleGuess {
  readonly centre: number;
  readonly width: number;
}

/**
 * The centre is the median crossing; the width is the geometric mean distance to the others and the
 * endpoints.
 */
export function estimateLocationScale(
  { low, high, isDiscrete }: CoordinateDomain,
  crossings: readonly number[],
): LocationScaleGuess | undefined {
  const centre = crossings.toSorted((a, b) => a - b)[crossings.length >> 1];
  let [logSum, count] = [0, 0];
  for (const point of [low, high, ...crossings]) {
    const distance = Math.abs(point - centre);
    if (!(distance > COINCIDENCE_TOLERANCE * Math.abs(centre) && distance < Infinity)) continue;
    logSum += Math.log(distance);
    count++;
  }
  if (centre === undefined) return undefined;
  return { centre, width: Math.max(count > 0 ? Math.exp(logSum / count) : 1, Number(isDiscrete)) };
}

/**
 * f′ of the guess with maximum density `peak`, as a function of the squared standardized distance: a parabola
 * whose curvature makes the width about one standard deviation.
 */
function createSlopeFunction({ scalar }: Link, peak: number): (squaredDistance: number) => number {
  const top = scalar.computeDerivative(peak);
  const curvature =
    (peak * scalar.computeCurvature(peak)) / Math.max(2 + 3 * (scalar.link?.exponent ?? 0), 0.2);
  return (squaredDistance) => top - curvature * squaredDistance;
}

/** The density of the guess relative to its maximum, as a function of the squared standardized distance. */
export function createShapeFunction(link: Link): (squaredDistance: number) => number {
  const getSlope = createSlopeFunction(link, 1);
  return (squaredDistance) => link.scalar.invertDerivative(getSlope(squaredDistance));
}

/** The θ and normalizer that best fit f′ of the guess, by least squares weighted by its mass. */
export function fitInitialTheta(
  { integrand, link }: FamilyModel,
  guesses: readonly LocationScaleGuess[],
  target: Float64Array,
) {
  const { coordinates, columns: k } = integrand;
  const [first, second = ONE_POINT] = guesses.map((guess, axis) =>
    buildGrid(coordinates[axis], guess, 4 + k),
  );
  const rows = first.length * second.length;
  // Each row is the statistic minus the target, followed by f′.
  const data = new Float64Array(rows * (k + 1));
  const weights = new Float64Array(rows);
  const squaredDistances = createZeros(rows);
  const row = createZeros(k + 1);
  const evaluateShape = createShapeFunction(link);
  let volume = 0;
  for (let i = 0; i < rows; i++) {
    const x = first[i % first.length];
    const y = second[Math.floor(i / first.length)];
    integrand.evaluateRow(x.point, y.point, row, 0);
    if (!row.every(Number.isFinite)) continue;
    for (let j = 0; j < k; j++) data[i * (k + 1) + j] = row[j] - target[j];
    if (link.isLogDomain) data[i * (k + 1) + k] = -row[k];
    squaredDistances[i] = x.squaredDistance + y.squaredDistance;
    weights[i] = evaluateShape(squaredDistances[i]) * x.step * y.step;
    volume += weights[i] * (link.isLogDomain ? 1 : Math.exp(row[k]));
  }
  const getSlope = createSlopeFunction(link, 1 / volume);
  for (let i = 0; i < rows; i++) data[i * (k + 1) + k] += getSlope(squaredDistances[i]);

  const products = computeGramMatrix({ data, rows, columns: k + 1 }, new Float64Array(k + 1), weights);
  // A zero diagonal entry keeps the response column out of the factorization.
  products.data[k * (k + 3)] = 0;
  const fitted = new PivotedCholesky(products, RANK_TOLERANCE, k + 1).solve(getRow(products, k));
  return { theta: target.map((_, j) => link.scale * fitted[j]), normalizer: -fitted[k + 1] };
}

const ONE_POINT = [{ point: 0, squaredDistance: 0, step: 1 }];

/** A sinh-spaced grid of `pointsPerSide` points on each side of the centre, out to about twenty widths. */
function buildGrid(
  coordinate: CoordinateDomain,
  { centre, width }: LocationScaleGuess,
  pointsPerSide: number,
): typeof ONE_POINT {
  const spacing = 4 / pointsPerSide;
  const grid: typeof ONE_POINT = [];
  for (let i = 0.5 - pointsPerSide; i < pointsPerSide; i++) {
    const distance = Math.sinh(i * spacing);
    const point = coordinate.isDiscrete ? Math.round(centre + width * distance) : centre + width * distance;
    const step = width * spacing * Math.sqrt(1 + distance * distance);
    if (isInDomain(coordinate, point))
      grid.push({ point, squaredDistance: ((point - centre) / width) ** 2, step });
  }
  return grid;
}
