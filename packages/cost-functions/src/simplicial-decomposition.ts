// Simplicial decomposition: minimize a smooth convex function over a hull that is known only through its
// linear-maximization oracle. The work depends on the dimension, and not on the number of vertices.
import {
  addScaled,
  createMatrix,
  dot,
  EPSILON,
  findArgmax,
  getRow,
  scaleVector,
  sum,
  symmetrizeMatrix,
} from "@gefkit/numerics";
import { findStepLength } from "@gefkit/optimization";
import { factorizeWithRidge } from "./modified-cholesky.ts";

const SETTINGS = {
  /** The value converges before the point does, so this many iterations without a decrease are still taken. */
  maxIdleIterations: 6,
  /** A predicted decrease below this fraction of the scale is no decrease. */
  decreaseTolerance: 1e-14,
  /** The step over which gradients are differenced, relative to an atom's weight. */
  differenceStep: 1e-5,
  relativeRidge: 1e-9,
  lineSearch: { curvatureTolerance: 1 / 8, maxIterations: 30 },
};

/** A point of the hull. Equal keys mean equal points. */
export interface Atom {
  readonly key: number;
  readonly point: Float64Array;
}

export interface HullProblem {
  gradient(x: Float64Array): Float64Array;
  /** An atom of greatest direction·point. */
  oracle(direction: Float64Array): Atom;
  readonly start: Atom;
  /** Roughly how much the function varies over the hull. Tolerances are fractions of it. */
  readonly scale: number;
  /** The shortest step, as a fraction of the hull, over which gradients are differenced. */
  readonly resolution: number;
}

export interface Mixture {
  readonly atoms: readonly Atom[];
  readonly weights: Float64Array;
  readonly point: Float64Array;
  readonly gradient: Float64Array;
}

/**
 * Each iteration moves mass to the oracle's atom, then takes a Newton step in the weights of the atoms held.
 * Undefined if that stalls, as it does at a kink.
 */
export function minimizeOverHull(problem: HullProblem): Mixture | undefined {
  let mixture = createMixture(problem, [problem.start], Float64Array.of(1));
  const maxIterations = 100 + 20 * mixture.point.length;
  for (let iteration = 0, idleCount = 0, minGap = Infinity; iteration < maxIterations; iteration++) {
    const best = problem.oracle(scaleVector(-1, mixture.gradient));
    const gap = dot(mixture.gradient, addScaled(mixture.point, -1, best.point));
    if (Number.isNaN(gap)) return undefined;

    const entered = mixture.atoms.some(({ key }) => key === best.key)
      ? mixture
      : addAtom(problem, mixture, best);
    const change = computeNewtonStep(problem, entered);
    const moved = searchAlongStep(problem, entered, change);
    const predictedDecrease =
      -dot(entered.gradient, combineAtoms(entered.atoms, change)) +
      dot(mixture.gradient, addScaled(mixture.point, -1, entered.point));
    // Beside a face that only just holds the optimum, the gap is the square of the error; so is the predicted decrease.
    const isFlat = gap <= EPSILON * problem.scale;
    if (isFlat && predictedDecrease <= EPSILON ** 2 * problem.scale) return moved;
    const isIdle =
      isFlat || (predictedDecrease <= SETTINGS.decreaseTolerance * problem.scale && gap > minGap / 2);
    idleCount = isIdle ? idleCount + 1 : 0;
    minGap = Math.min(minGap, gap);
    if (idleCount === SETTINGS.maxIdleIterations) return moved;
    mixture = moved;
  }
  return undefined;
}

/** Σ weights_i·atoms_i. */
function combineAtoms(atoms: readonly Atom[], weights: Float64Array): Float64Array {
  const total = new Float64Array(atoms[0].point.length);
  atoms.forEach(({ point }, i) => {
    for (let j = 0; j < total.length; j++) total[j] += weights[i] * point[j];
  });
  return total;
}

/** Drops the atoms that have no weight. */
function createMixture(problem: HullProblem, candidates: readonly Atom[], masses: Float64Array): Mixture {
  const atoms = candidates.filter((_, i) => masses[i] > 0);
  const kept = masses.filter((mass) => mass > 0);
  const weights = scaleVector(1 / sum(kept), kept);
  const point = combineAtoms(atoms, weights);
  return { atoms, weights, point, gradient: problem.gradient(point) };
}

/** The Frank–Wolfe step toward a new atom. */
function addAtom(problem: HullProblem, mixture: Mixture, atom: Atom): Mixture {
  const [atoms, weights] = [[...mixture.atoms, atom], Float64Array.of(...mixture.weights, 0)];
  return searchAlongStep(problem, { ...mixture, atoms, weights }, scaleVector(-1, weights).fill(1, -1));
}

/** Newton's change of the weights. Curvature is measured toward the atoms, so never outside the hull. */
function computeNewtonStep(problem: HullProblem, { atoms, weights, point, gradient }: Mixture): Float64Array {
  const pivot = findArgmax(weights);
  const others = Array.from(weights.keys()).filter((i) => i !== pivot);
  const edges = others.map((i) => addScaled(atoms[i].point, -1, atoms[pivot].point));
  const hessian = createMatrix(edges.length, edges.length);
  edges.forEach((edge, s) => {
    const h = Math.max(SETTINGS.differenceStep * weights[others[s]], problem.resolution);
    const response = addScaled(problem.gradient(addScaled(point, h, edge)), -1, gradient);
    getRow(hessian, s).set(edges.map((other) => dot(other, response) / h));
  });
  const getRidge = (s: number) =>
    SETTINGS.relativeRidge * (Math.abs(getRow(hessian, s)[s]) || 0) + EPSILON * problem.scale;
  const step = factorizeWithRidge(symmetrizeMatrix(hessian), getRidge).solve(
    Float64Array.from(edges, (edge) => -dot(edge, gradient)),
  );
  const change = new Float64Array(weights.length);
  others.forEach((i, s) => {
    change[i] = step[s];
  });
  change[pivot] = -sum(step);
  return change;
}

/** Moves the weights along `change` until the slope has all but vanished or a weight is 0. */
function searchAlongStep(problem: HullProblem, mixture: Mixture, change: Float64Array): Mixture {
  const { atoms, weights } = mixture;
  const direction = combineAtoms(atoms, change);
  const initialSlope = dot(mixture.gradient, direction);
  const stepLimits = weights.map((weight, i) => (change[i] < 0 ? -weight / change[i] : Infinity));
  const maxStep = Math.min(...stepLimits);
  if (!(initialSlope < 0 && maxStep < Infinity)) return createMixture(problem, atoms, weights);

  const evaluate = (t: number) => {
    const masses = weights.map((weight, i) => (t >= stepLimits[i] ? 0 : weight + t * change[i]));
    const trial = createMixture(problem, atoms, masses);
    return { trial, derivative: dot(trial.gradient, direction) };
  };
  const initial = { trial: mixture, derivative: initialSlope };
  const { step, point } = findStepLength(evaluate, initial, { ...SETTINGS.lineSearch, maxStep });
  return step > 0 ? point.trial : createMixture(problem, atoms, weights);
}
