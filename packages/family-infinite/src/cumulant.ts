import type { ConjugateEvaluation, Cumulant, CumulantEvaluation } from "@gefkit/family";
import { computeTableHessian } from "@gefkit/family";
import {
  type Axis,
  addScaled,
  createInputError,
  type DenseMatrix,
  dot,
  multiplyCentred,
  scaleVector,
} from "@gefkit/numerics";
import {
  AdaptiveIntegrator,
  assertConverged,
  type ConvergedMember,
  integrateAdaptively,
  type MissingMember,
} from "./adaptive.ts";
import { Density } from "./density.ts";
import { fitMean } from "./fit.ts";
import { MeshFactory } from "./integrand.ts";
import type { Link } from "./link.ts";
import type { Cell } from "./mesh/mesh.ts";
import { forEachLeaf } from "./mesh/score-evaluator.ts";
import { createConvergenceError } from "./mesh/split.ts";
import { hasInfiniteMeasure } from "./mesh/tail.ts";
import { MOMENTS } from "./moments.ts";
import { collectNodes, createSupportFilter } from "./nodes.ts";
import { type StatisticEvaluator, validateOutcome } from "./statistic.ts";
import { maximizeByBranchAndBound } from "./support-function.ts";
import { collectAsymptotics } from "./tail-divergence.ts";
import type { FitResult } from "./whole-space.ts";
import { computeWorstCaseLoss } from "./worst-case.ts";

const HESSIAN_TOLERANCE = 1e-7;
/** Two members whose log densities differ by no more than this are the same. */
const LOG_DENSITY_TOLERANCE = 1e-10;

/** The log-partition function C(θ) = min over λ of λ + b ∫ f*((θ·φ − λ)/b) dν, by adaptive quadrature. */
export class InfiniteCumulant implements Cumulant {
  readonly axis: Axis;
  readonly link: Link;
  readonly evaluator: StatisticEvaluator;
  readonly mesher: MeshFactory;

  constructor(link: Link, evaluator: StatisticEvaluator) {
    this.axis = evaluator.axis;
    this.link = link;
    this.evaluator = evaluator;
    this.mesher = new MeshFactory(evaluator.integrand, link.isLogDomain);
    const meshes = evaluator.integrand.coordinates.map((_, axis) => this.mesher.getAxisMesh(axis));
    if (!link.isZeroAtZero && meshes.some((mesh) => collectAsymptotics(mesh).some(hasInfiniteMeasure))) {
      throw createInputError(
        "entropy is infinite on every density here, since f(0) is not 0 and the base measure is infinite; use a finite interval, or give the space a density.",
      );
    }
  }

  get integrand() {
    return this.evaluator.integrand;
  }

  evaluateAt(theta: Float64Array): InfiniteEvaluation {
    return new InfiniteEvaluation(this, theta.slice());
  }

  /** Whether θ gives the same density here as under `other`, at the points where either has its mass. */
  hasSameMember(other: InfiniteCumulant, theta: Float64Array): boolean {
    const getNames = ({ integrand }: InfiniteCumulant) =>
      integrand.coordinates.map(({ name }) => name).join();
    if (getNames(this) !== getNames(other) || !this.evaluateAt(theta).hasMember) return false;
    const [own, foreign] = [this, other].map(
      (cumulant) => new Density(cumulant, cumulant.evaluateAt(theta).member),
    );
    const [xs, ys = [0]] = own.breakpoints.map((breakpoints, axis) => [
      ...breakpoints,
      ...foreign.breakpoints[axis],
    ]);
    const isSameAt = (x: number, y: number) => {
      const [expected, actual] = [own.getLogDensity(x, y), foreign.getLogDensity(x, y)];
      return expected === actual || Math.abs(expected - actual) <= LOG_DENSITY_TOLERANCE + own.roundingError;
    };
    return xs.every((x) => ys.every((y) => isSameAt(x, y)));
  }

  fit(target: Float64Array, slack?: Float64Array): FitResult {
    return fitMean(this.mesher, this.link, { target, slack }, this.axis);
  }

  evaluateConjugate(mean: Float64Array): ConjugateEvaluation {
    const { member, location, kind } = this.fit(mean);
    // The fit centred its scores at the mean, so this form has no cancellation.
    const centred = -this.link.scale * member.conjugate;
    const value = Number.isFinite(centred) ? centred : dot(member.theta, mean) - member.value;
    return { value, theta: kind === "member" ? member.theta : null, location };
  }

  computeSupport(direction: Float64Array): number {
    if (this.link.isBounded)
      throw createInputError(
        "The range of prices is not computed for an entropy with bounds on an infinite space; give the order a quantity.",
      );
    return maximizeByBranchAndBound(this.integrand, this.mesher.fullMesh, direction).value;
  }

  getPayoff(name: string, outcome: unknown): Float64Array {
    const [x, y] = validateOutcome(this.integrand.coordinates, name, outcome);
    const row: number[] = [];
    this.evaluator.writeStatistic(x, y, row, 0);
    const j = row.findIndex((value) => !Number.isFinite(value));
    if (j < 0) return Float64Array.from(row);
    throw createInputError(
      `${name} is ${outcome}, where column ${j} of ${this.integrand.name} is ${row[j]}; use an outcome where it is finite.`,
    );
  }

  computeWorstCaseLoss(theta: Float64Array): number {
    return computeWorstCaseLoss(this, this.evaluateAt(theta).member);
  }
}

class InfiniteEvaluation implements CumulantEvaluation {
  readonly #cumulant: InfiniteCumulant;
  readonly #theta: Float64Array;
  #cachedState: ConvergedMember | MissingMember | undefined;
  #hessianMember: ConvergedMember | undefined;

  constructor(cumulant: InfiniteCumulant, theta: Float64Array) {
    this.#cumulant = cumulant;
    this.#theta = theta;
  }

  get #state(): ConvergedMember | MissingMember {
    this.#cachedState ??= new AdaptiveIntegrator(this.#cumulant, this.#theta).integrate(
      this.#cumulant.mesher.fullMesh,
    );
    return this.#cachedState;
  }

  get value(): number {
    const state = this.#state;
    return (state.mesh && state.isValueAccurate ? state : assertConverged(state)).value;
  }

  /** False outside the effective domain, and where mass escapes to infinity. */
  get hasMember(): boolean {
    return this.value < Infinity && this.#state.mesh !== undefined;
  }

  get member(): ConvergedMember {
    return requireMember(assertConverged(this.#state), this.#theta);
  }

  computeGradient(): Float64Array {
    return getMean(this.member);
  }

  computeHessian(): DenseMatrix {
    const { discretized, mean, divergent, integrator } = this.#resolveHessian();
    const relativeTolerance = HESSIAN_TOLERANCE + 1e3 * integrator.noise;
    if (integrator.rateNoise > relativeTolerance * integrator.absoluteSums[MOMENTS + mean.length])
      throw createConvergenceError(
        `The Hessian at theta = [${this.#theta.join(", ")}] is dominated by rounding error at the boundary of the support; use an entropy with α of 3 or less.`,
      );
    if (divergent.size > 0)
      throw createInputError(
        `theta is [${this.#theta.join(", ")}], where the Hessian is infinite; use a theta with lighter tails.`,
      );
    const { data, ...shape } = computeTableHessian(
      discretized.nodes.table,
      mean,
      discretized.optimum.computeHessian(),
    );
    return { ...shape, data: scaleVector(1 / this.#cumulant.link.scale, data) };
  }

  computeIncrement(step: Float64Array): number {
    return this.#evaluateStep(step, "increment");
  }

  computeDivergence(step: Float64Array): number {
    return this.#evaluateStep(step, "divergence");
  }

  /** The member on a mesh that also resolves the Hessian's integrands, which dominate a small step. */
  #resolveHessian(): ConvergedMember {
    const { mesh, mean, divergent } = this.member;
    const centre = mean.map((value, j) => (divergent.has(MOMENTS + j) ? 0 : value));
    const theta = this.#theta;
    this.#hessianMember ??= requireMember(
      integrateAdaptively(this.#cumulant, mesh, theta, { centre, needsHessian: true }),
      theta,
    );
    return this.#hessianMember;
  }

  /** Applies the finite-space formula on a mesh that resolves the members at θ and at θ + step. */
  #evaluateStep(step: Float64Array, quantity: "increment" | "divergence"): number {
    const { link, integrand } = this.#cumulant;
    const moved = addScaled(this.#theta, 1, step);
    if (quantity === "increment" && this.value < Infinity && !this.#state.mesh)
      return this.#cumulant.evaluateAt(moved).value - this.value;
    const from = this.#resolveHessian();
    const centre = Float64Array.from(from.scorer.centre.slice(0, -1));
    const to = integrateAdaptively(this.#cumulant, from.mesh, moved, { centre, needsHessian: true });
    if (to.value === Infinity) return Infinity;
    // No common mesh exists if mass escapes, or if a tail's remainder node depends on the decay rate.
    if (!to.mesh || (link.isLogDomain && from.mesh.cells.some(({ panel }) => panel.from === panel.to)))
      return (
        to.value -
        from.value -
        (quantity === "increment" ? 0 : computeDirectionalDerivative(step, this.computeGradient()))
      );

    const [before, after] = [from.scorer.scoreMesh(to.mesh), to.scorer.scoreMesh(to.mesh)];
    const [hadMass, hasMass] = [createSupportFilter(before, link), createSupportFilter(after, link)];
    const activeCells = new Set<Cell>();
    forEachLeaf(
      after,
      (leaf, outer) => leaf.maxScore > -Infinity && hasMass(leaf, outer) && activeCells.add(leaf.cell),
    );
    const nodes = collectNodes(
      before,
      integrand.columns,
      (leaf, outer) => activeCells.has(leaf.cell) || hadMass(leaf, outer),
    );
    const optimum = link.createEngine(nodes.weights).maximize(nodes.scores);
    // An increment centred at the mean would cancel when the step moves the mass far from it.
    const origin = quantity === "increment" ? new Float64Array(step.length) : centre;
    return (
      link.scale * optimum[quantity](multiplyCentred(nodes.table, origin, scaleVector(1 / link.scale, step)))
    );
  }
}

const computeDirectionalDerivative = (step: Float64Array, mean: Float64Array) =>
  step.reduce((total, x, j) => total + (x && x * mean[j]), 0);

function requireMember(state: ConvergedMember | MissingMember, theta: Float64Array): ConvergedMember {
  if (state.mesh) return state;
  const cause =
    state.value === Infinity
      ? "outside the domain, where the cumulant is Infinity"
      : `where the cumulant is ${state.value} but the mass escapes to infinity`;
  throw createInputError(
    `theta is [${theta.join(", ")}], ${cause}, so there is no member; find one from its mean with fit(), or open a market at prices.`,
  );
}

/** A copy of the mean, with ±Infinity for a divergent integral. */
export function getMean({ mean, divergent }: ConvergedMember): Float64Array {
  return mean.map((value, j) => {
    const [sign, other] = divergent.get(MOMENTS + j) ?? [];
    if (other === undefined) return sign === undefined ? value : sign * Infinity;
    throw createInputError(
      `Column ${j} has no mean at theta: its integral diverges in both tails. Use another theta.`,
    );
  });
}
