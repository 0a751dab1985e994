// Projection onto a hull known only through its linear-maximization oracle, by Wolfe's minimum-norm-point algorithm.

import type { Location } from "@gefkit/family";
import {
  addScaled,
  createInputError,
  createRandom,
  type DenseMatrix,
  EPSILON,
  findMaxAbs,
  requireConvergence,
  scaleVector,
} from "@gefkit/numerics";
import { Corral, MinNormPointSolver, type Vertex } from "@gefkit/optimization";
import { type Atom, computeAtomMean, Mixture } from "../mixture.ts";
import type { Displacement, Projection } from "./pricing.ts";

/** A point this near the centre of the hull is interior. */
const CENTRE_RADIUS = 1e-6;
/** The step that tests for the interior, and the relative error with which it must be taken in full. */
const OUTWARD_STEP = 1e-12;
const OUTWARD_TOLERANCE = 1e-7;
/** The size of the random directions that find the vertices of a face. */
const FACE_PROBE_SIZE = 1e-9;

export type Oracle = (scores: Float64Array) => Float64Array;

/** Sizes, beside the normal's, at which a direction breaks the ties on its face and seldom leaves it. */
const PERTURBATION_SIZES = [2 ** -10, 2 ** -26];

export function projectByOracle(oracle: Oracle, scores: Float64Array): Decomposition {
  const vertex = oracle(scores.map((y) => y - 1 / 2));
  const corral = new Corral();
  corral.addPoint(vertex);
  const start = new Decomposition(oracle, vertex, corral, [{ payoff: vertex, weight: 1 }]);
  const result = start.solveDisplacement(addScaled(scores, -1, vertex));
  return new Decomposition(oracle, scores, result.corral, toAtoms(result));
}

const toAtoms = ({ mixture }: MinNormPointSolver<Vertex>): Atom[] =>
  mixture.map(({ vertex, weight }) => ({ payoff: vertex.point, weight }));

/** The nearest point v as a mixture of outcomes, all on the face of the normal r. */
export class Decomposition implements Projection {
  readonly scores: Float64Array;
  readonly point: Float64Array;
  readonly normal: Float64Array;
  readonly corral: Corral;
  readonly atoms: readonly Atom[];
  readonly #oracle: Oracle;

  constructor(oracle: Oracle, scores: Float64Array, corral: Corral, atoms: readonly Atom[]) {
    this.scores = scores;
    this.point = computeAtomMean(atoms);
    this.normal = addScaled(scores, -1, this.point);
    this.corral = corral;
    this.atoms = atoms;
    this.#oracle = oracle;
  }

  get law(): Mixture {
    return new Mixture(this.atoms);
  }

  move(step: Float64Array): Displacement {
    const result = this.solveDisplacement(step);
    const { change, slackLoss: leaving, droppedGap: arriving } = result;
    return { point: computeAtomMean(toAtoms(result)), change, oldNormalGap: leaving, newNormalGap: arriving };
  }

  /** Maximizes r·Δ + step·Δ − ‖Δ‖²/2. The first term enters as each outcome's slack, which is exactly 0 on the face. */
  solveDisplacement(step: Float64Array): MinNormPointSolver<Vertex> {
    const mixture = this.atoms.map(({ payoff, weight }) => ({ vertex: { point: payoff, slack: 0 }, weight }));
    const solver = new MinNormPointSolver(mixture, this.corral, step);
    const result = solver.solve((residual) => this.#generateCandidates(solver, residual));
    requireConvergence("The projection", result, "check that maximize returns a best outcome");
    return solver;
  }

  jacobian(): DenseMatrix {
    return this.#findFaceBasis().corral.computeProjector();
  }

  /** Affinely independent outcomes that span the whole hull. */
  findAffineBasis(): Float64Array[] {
    return this.#dropNormal().#findFaceBasis().payoffs;
  }

  /** The point is inside the hull if it can move directly away from a point that is. */
  locate(): Location {
    const centre = computeAtomMean(this.findAffineBasis().map((payoff) => ({ payoff, weight: 1 })));
    const away = addScaled(this.point, -1, centre);
    if (findMaxAbs(away) < CENTRE_RADIUS) return "interior";
    const step = scaleVector(OUTWARD_STEP, away);
    return findMaxAbs(addScaled(this.#dropNormal().move(step).change, -1, step)) <=
      OUTWARD_TOLERANCE * findMaxAbs(step)
      ? "interior"
      : "boundary";
  }

  *#generateCandidates(solver: MinNormPointSolver<Vertex>, residual: Float64Array): Iterable<Vertex> {
    for (const point of this.#queryPerturbed(residual)) yield { point, slack: this.#computeSlack(point) };
    const point = this.#queryOracle(residual);
    const vertex = { point, slack: this.#computeSlack(point) };
    if (solver.computeReducedGain(vertex, 1e7) < -1e7 * EPSILON)
      throw createInputError(
        "maximize returned an outcome that scores less than one it gave before; it must be exact.",
      );
    yield vertex;
  }

  /** r·(payoff − v), which is never positive. */
  #computeSlack(payoff: Float64Array): number {
    const first = this.atoms[0].payoff;
    let slack = 0;
    let size = 0;
    for (let i = 0; i < payoff.length; i++) {
      if (payoff[i] === first[i]) continue;
      slack += (payoff[i] - first[i]) * this.normal[i];
      size += Math.abs(this.scores[i]) + 1;
    }
    return slack < -64 * EPSILON * size ? slack : 0;
  }

  /** The oracle's answers to r + κ·direction, for a few κ > 1 that raise a small direction above r's rounding. */
  *#queryPerturbed(direction: Float64Array): Iterable<Float64Array> {
    const [length, size] = [findMaxAbs(direction), findMaxAbs(this.normal)];
    for (const perturbation of size > 0 && length > 0 ? PERTURBATION_SIZES : []) {
      const magnitude = perturbation * Math.max(size, 1);
      if (magnitude > length)
        yield this.#oracle(this.normal.map((r, i) => r + magnitude * (direction[i] / length)));
    }
  }

  #queryOracle(direction: Float64Array): Float64Array {
    return this.#oracle(addScaled(this.normal, 1, direction));
  }

  /** The same point with no normal. */
  #dropNormal(): Decomposition {
    return new Decomposition(this.#oracle, this.point, this.corral, this.atoms);
  }

  /** Adds outcomes of the normal's face until no direction tells the rest from those held. */
  #findFaceBasis(): { corral: Corral; payoffs: Float64Array[] } {
    const corral = this.corral.copy();
    const payoffs = this.atoms.map(({ payoff }) => payoff);
    const random = createRandom(this.point.length);
    for (;;) {
      const direction = scaleVector(
        FACE_PROBE_SIZE,
        corral.computeNormal(this.point.map(() => random() - 1 / 2)),
      );
      const result = [direction, scaleVector(-1, direction)]
        .flatMap((signed) => [...this.#queryPerturbed(signed), this.#queryOracle(signed)])
        .filter((payoff) => this.#computeSlack(payoff) === 0 && corral.addPoint(payoff));
      if (result.length === 0) return { corral, payoffs };
      payoffs.push(...result);
    }
  }
}
