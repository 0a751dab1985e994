// Minimizes the dual objective by Newton and coordinate descent steps in a pivoted basis. With a very uneven
// measure, or above α = 2, the slopes f′(p_i/ν_i) can span a hundred orders of magnitude, which no θ represents. So
// the unknowns are the slopes of the k + 1 rows with the most sensitive masses, each to its own relative precision.
import { getGenerator, getMeasureWeight, type SeparableTerms } from "@gefkit/entropy";
import {
  applyLink,
  bracketSignChange,
  clamp,
  computeExtent,
  computeGramMatrix,
  createUnitVector,
  type DenseMatrix,
  dot,
  EPSILON,
  findMaxAbs,
  multiplyCentred,
  multiplyCentredTransposed,
  PivotedCholesky,
  scaleVector,
  selectEntries,
} from "@gefkit/numerics";
import { type DualResult, type DualSetup, type FitProblem, getColumnScale } from "./problem.ts";
import { buildTableau } from "./tableau.ts";

const SETTINGS = {
  /** A slack is a mass on its column's axis, which goes from −slack to slack within this of θ_j = 0. */
  kinkWidth: 1e-150,
  /** A line search that would change some slope by more than this is unbounded. */
  maxSlopeChange: 1e290,
  curvatureTolerance: 1e-8,
  /** The residual, a mass, that is assumed at the start, and the one at which stalled iterations have converged. */
  initialResidual: 1e-3,
  residualTolerance: 1e-13,
  /** Relative to a mass: the least width of a secant, and the largest final correction. */
  minSecantWidth: 1e-6,
  maxMassCorrection: 1e-9,
  rankTolerance: 1e-14,
  /** The least total mass against which the rounding of a gradient entry is measured. */
  minMassScale: 1e-12,
  /** A slope that cancels to this fraction of itself becomes 0, which may be a kink or the edge of the support. */
  cancellationTolerance: 1e-13,
};

/**
 * Requires one f for all rows and no tilt. Each iteration takes a Newton step, then one along each coordinate.
 * `residual` is the largest entry of the gradient in the basis, a mass.
 */
export function fitInPivotedBasis(
  problem: FitProblem,
  terms: SeparableTerms,
  { budget, columns, start }: DualSetup,
): DualResult {
  const { rows } = problem.table;
  const { kinkWidth } = SETTINGS;
  const scalar = getGenerator(terms, 0);
  const widths = columns.map((j) => (problem.slack?.[j] ?? 0) / getColumnScale(problem, j));
  const origin = new Float64Array(columns.length + 1);
  // Slopes, masses and rates have an entry for each point of the tableau. A pinned row's slope is infinite.
  let slopes: Float64Array = new Float64Array(rows + origin.length);
  slopes.set(scaleVector(1 / terms.scale, start.optimum.centredScores));

  const computeMasses = (z: Float64Array) => {
    budget.recordPasses(1);
    const masses = new Float64Array(z.length).fill(-1, -1);
    const scores = z.subarray(0, rows);
    if (scalar.link)
      applyLink(scalar.link, terms.measure, { scores, reference: 0, inverseScale: 1, tau: 0 }, { masses });
    else
      masses.set(
        scores.map(
          (slope, i) =>
            getMeasureWeight(terms, i) && getMeasureWeight(terms, i) * scalar.invertDerivative(slope),
        ),
      );
    for (let c = 0; c < widths.length; c++)
      masses[rows + c] = widths[c] * clamp(z[rows + c] / kinkWidth, -1, 1);
    return masses;
  };
  /** ∂mass/∂slope by a secant over a mass of about `width`, since the derivative is 0 or infinite at a bound. */
  const estimateRate = (i: number, mass: number, width: number) => {
    const z = slopes[i];
    const weight = i < rows ? getMeasureWeight(terms, i) : (widths[i - rows] ?? 0);
    if (weight === 0 || !Number.isFinite(z)) return 0;
    if (i >= rows)
      return Math.abs(z) <= kinkWidth ? weight / kinkWidth : Math.min(weight, width) / Math.abs(z);
    const [u, step] = [mass / weight, Math.max(width, SETTINGS.minSecantWidth * mass) / weight];
    const neighbour = u + step < scalar.upper ? u + step : Math.max(u - step, 0);
    return (weight * step) / Math.abs(scalar.computeDerivative(neighbour) - z);
  };
  /** An exact line search. Steps span hundreds of orders of magnitude, so a root finder takes the fewest passes. */
  const minimizeAlong = (tableau: DenseMatrix, direction: Float64Array) => {
    const steps = multiplyCentred(tableau, origin, direction);
    const computeDerivative = (step: number) => dot(steps, computeMasses(addStep(slopes, step, steps)));
    const maxStep = SETTINGS.maxSlopeChange / findMaxAbs(steps);
    const initialDerivative = computeDerivative(0);
    if (!(initialDerivative < 0)) return;
    const evaluateStep = (step: number) => {
      const derivative = computeDerivative(step);
      if (Number.isNaN(derivative)) return Infinity;
      return Math.abs(derivative) < -SETTINGS.curvatureTolerance * initialDerivative ? 0 : derivative;
    };
    const step = bracketSignChange(evaluateStep, initialDerivative, maxStep).below;
    if (step < maxStep) slopes = addStep(slopes, step, steps);
  };

  let [iterationCount, residual, minResidual] = [0, SETTINGS.initialResidual, Infinity];
  const createResult = (status: DualResult["status"], masses = computeMasses(slopes)) => {
    const theta = new Float64Array(problem.table.columns);
    columns.forEach((j, c) => {
      const slope = slopes[rows + c];
      if (Math.abs(slope) > kinkWidth) theta[j] = (terms.scale * slope) / getColumnScale(problem, j);
    });
    const centredScores = scaleVector(terms.scale, slopes.subarray(0, rows));
    return { status, iterationCount, residual, theta, distribution: masses.slice(0, rows), centredScores };
  };
  for (let stalledCount = 0; stalledCount < 30 + 2 * columns.length && residual < Infinity; stalledCount++) {
    const rates = computeMasses(slopes).map((mass, i) => estimateRate(i, mass, residual / rows));
    const pivoted = buildTableau(problem, columns, rates);
    if (!pivoted) break;
    const { tableau, basis } = pivoted;
    const recomputed = multiplyCentred(tableau, origin, selectEntries(slopes, basis));
    slopes = slopes.map((z, i) => (Number.isFinite(z) ? recomputed[i] : z));
    // Rounding in the change of basis may have carried a row past the pole of the density.
    const excess = computeExtent(slopes.subarray(0, rows)).max - scalar.computeDerivative(Infinity);
    if (excess > 0 && scalar.upper === Infinity) for (let i = 0; i < rows; i++) slopes[i] -= 2 * excess;
    const absoluteTableau = { ...tableau, data: tableau.data.map(Math.abs) };
    const gradient = computeGradient(tableau, absoluteTableau, computeMasses(slopes));
    residual = findMaxAbs(gradient);
    if (residual < minResidual / 2) [minResidual, stalledCount] = [residual, 0];
    if (residual === 0 || (residual < SETTINGS.residualTolerance && stalledCount > 2)) {
      // The basis rows absorb the residual: a mass error of 1e-14 would be visible in a column with an offset.
      const masses = computeMasses(slopes);
      multiplyCentredTransposed(tableau, origin, masses).forEach((defect, c) => {
        const [i, weight] = [basis[c], getMeasureWeight(terms, basis[c])];
        if (i < rows && Math.abs(defect) < SETTINGS.maxMassCorrection * masses[i])
          masses[i] = clamp(masses[i] - defect, weight * scalar.lower, weight * scalar.upper);
      });
      return createResult("converged", masses);
    }

    const hessian = computeGramMatrix(tableau, origin, rates);
    // The coordinates of a row already account for its mass, so the constant that `gram` adds is left out.
    hessian.data.fill(0, -1);
    const newtonStep = new PivotedCholesky(hessian, SETTINGS.rankTolerance).solve(scaleVector(-1, gradient));
    minimizeAlong(tableau, newtonStep.subarray(0, -1));
    basis.forEach((i, c) => {
      const derivative = computeGradient(tableau, absoluteTableau, computeMasses(slopes))[c];
      if (derivative !== 0)
        minimizeAlong(tableau, createUnitVector(origin.length, c, -derivative / rates[i]));
    });
    iterationCount++;
  }
  return createResult("stalled");
}

/** Entries within rounding of 0 become 0, since their noise would dominate entries of smaller scale. */
function computeGradient(
  tableau: DenseMatrix,
  absoluteTableau: DenseMatrix,
  masses: Float64Array,
): Float64Array {
  const origin = new Float64Array(tableau.columns);
  const absoluteSums = multiplyCentredTransposed(absoluteTableau, origin, masses.map(Math.abs));
  return multiplyCentredTransposed(tableau, origin, masses).map((g, c) =>
    Math.abs(g) < 64 * EPSILON * (absoluteSums[c] + SETTINGS.minMassScale) ? 0 : g,
  );
}

function addStep(slopes: Float64Array, length: number, steps: Float64Array): Float64Array {
  const result = new Float64Array(slopes.length);
  for (let i = 0; i < slopes.length; i++) {
    const z = slopes[i] + length * steps[i];
    result[i] = Math.abs(z) < SETTINGS.cancellationTolerance * Math.abs(slopes[i]) ? 0 : z;
  }
  return result;
}
