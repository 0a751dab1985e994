import {
  createInputError,
  type DenseMatrix,
  EPSILON,
  formatList,
  GefError,
  getRow,
  sumWeighted,
} from "@gefkit/numerics";
import {
  type ConvexFunction,
  chargeWork,
  computeBoundDistances,
  createVectorPool,
  estimateValueNoise,
  interpolateLinear,
  locatePolytope,
  type Polytope,
  type Region,
} from "@gefkit/optimization";
import { isAccurate } from "../accuracy.ts";
import {
  assertWithinSizeLimit,
  type ConvexDefinition,
  createConvexityError,
  createErrorAt,
} from "./definition.ts";
import { type LiftedRegion, liftFace, liftPoint, padVector } from "./lift.ts";
import { estimateScaleAndNoise } from "./sampling.ts";

/** Nearer than this to the boundary, a function's own rounding may carry it out of its domain. */
const BOUNDARY_LAYER = 1e-11;

/** The shortest step from which steepness is estimated, the longest that noise may force, and the ratio of steps. */
const STEEPNESS_STEPS = { shortest: 1e-11, longest: 1e-7, ratio: 100 };
/** Fractions of the way to the centre at which a boundary limit is evaluated, in the order tried. */
const LIMIT_STEPS = [1e-300, 1e-150, 4 * EPSILON, 1e-13, 1e-10];
/** Slopes whose successive decreases shrink by more than this factor converge. */
const CONVERGENT_RATIO = 0.8;

/** Values whose increase per decade keeps this fraction of itself, as those of −log p do, are unbounded. */
const STEADY_GROWTH_RATIO = 0.99;

/** Separate from the solver's pool, so that a callback that mutates its argument cannot corrupt the solver. */
const allocateArgument = createVectorPool();

/** The work units of one call, in addition to one per variable. */
const CALL_OVERHEAD = 32;

function copyMasses(x: Float64Array, size: number): Float64Array {
  chargeWork(size + CALL_OVERHEAD);
  const p = allocateArgument(size);
  p.set(x.length === size ? x : x.subarray(0, size));
  return p;
}

/** A definition at one number of outcomes, validated on samples and extended to the boundary by its limits. */
export class ValidatedObjective {
  readonly polytope: Polytope;
  readonly lifted: LiftedRegion;
  readonly centre: Float64Array;
  /** The function on the whole domain. */
  readonly f: ConvexFunction;
  readonly #definition: ConvexDefinition;

  constructor(definition: ConvexDefinition, size: number) {
    assertWithinSizeLimit(size, "outcomes");
    this.#definition = definition;
    this.polytope = definition.getDomain(size);
    assertWithinSizeLimit(this.polytope.constraints.length, "constraints");
    const face = locatePolytope(this.polytope);
    if (!face) throw createInputError("No distribution meets the constraints; loosen them.");
    this.lifted = liftFace(this.polytope, face);
    this.centre = this.lifted.centre.slice(0, size);
    const unmeasured = this.#createFunction(this.lifted);
    this.f = { ...unmeasured, ...estimateScaleAndNoise(unmeasured, size) };
  }

  /** The function restricted to `region`, which may have additional variables. */
  restrictTo(region: Region): ConvexFunction {
    return { ...this.#createFunction(region), spread: this.f.spread, noise: this.f.noise };
  }

  assertAccurateAt(p: Float64Array, derivative: "gradient" | "hessian"): void {
    this.#definition.assertAccurateAt?.(p, derivative);
  }

  /** F at a point of the domain, lifted or not. */
  value(x: Float64Array): number {
    const { size } = this.lifted;
    const value = this.#definition.value(copyMasses(x, size));
    if (Number.isFinite(value)) return value;
    const p = x.slice(0, size);
    const result = this.#isWellInside(p) ? Number.NaN : value === Infinity ? value : this.#computeLimit(p);
    if (!Number.isNaN(result)) return result;
    throw createErrorAt(
      p,
      `value is ${value}`,
      "it must be finite inside the domain, which constraints can narrow",
    );
  }

  /**
   * Whether F's derivative from p toward `inner` is −Infinity, so that it has no subgradient at p. From values alone,
   * that shows as difference quotients that diverge as the step shrinks: those of p log p decrease by equal
   * amounts, and those of p^1.01 by a geometric series.
   */
  isSteep(p: Float64Array, inner = this.centre): boolean {
    const value = this.value(p);
    if (value === Infinity) return true;
    const direction = inner.map((mass, i) => mass - p[i]);
    const slope = this.#definition.gradient && sumWeighted(direction, this.#definition.gradient(p.slice()));
    if (slope === -Infinity) return true;
    const { shortest, longest, ratio } = STEEPNESS_STEPS;
    const valueNoise = 8 * estimateValueNoise(this.f, value);
    const step = Math.max(shortest, (ratio * valueNoise) / this.f.spread);
    if (step > longest) {
      if (Number.isFinite(slope)) return false;
      throw new GefError(
        "not-converged",
        `value has noise ${valueNoise / 8}, which hides whether it is steep at p; give its gradient.`,
      );
    }
    const slopes = [3, 2, 1, 0]
      .map((k) => step * ratio ** k)
      .map((t) => (this.value(interpolateLinear(p, t, inner)) - value) / t);
    const [far, middle, near] = [0, 1, 2].map((k) => slopes[k] - slopes[k + 1]);
    const noise = valueNoise / step;
    // A finite subgradient bounds the quotients from below, unless it is an artefact of a guard such as max(p, 1e-300).
    if (slope !== undefined && slope > slopes[3] - 30 * near - noise) return false;
    const isGeometric = middle - near > noise && Math.abs(near - middle ** 2 / far) < (middle - near) / 4;
    return near > noise && middle > noise / 10 && near > CONVERGENT_RATIO * middle && !isGeometric;
  }

  #createFunction(region: Region): ConvexFunction {
    const { size } = this.lifted;
    const { gradient, hessian } = this.#definition;
    const validateGradient = (x: Float64Array, slope: Float64Array) => {
      const isValid = slope.every(
        (entry, i) => Number.isFinite(entry) || region.lower[i] === region.upper[i],
      );
      if (isValid || !this.#isWellInside(x.subarray(0, size))) return padVector(slope, x.length);
      throw createErrorAt(x.slice(0, size), "gradient is not finite", "it must be finite inside the domain");
    };
    const padHessian = (x: Float64Array, table: DenseMatrix) => {
      const data = new Float64Array(x.length ** 2);
      for (let i = 0; i < size; i++) data.set(getRow(table, i), i * x.length);
      return data;
    };
    return {
      region,
      value: (x) => this.value(x),
      gradient: gradient && ((x) => validateGradient(x, gradient(copyMasses(x, size)))),
      hessian: hessian && ((x) => padHessian(x, hessian(x.slice(0, size)))),
      createNonconvexityError: (x) => createConvexityError(x.slice(0, size)),
      spread: 1,
      noise: 0,
    };
  }

  /** The limit along the line from the centre: of a convex function, the same as along any other from inside. */
  #computeLimit(p: Float64Array): number {
    const evaluateAt = (t: number) => this.#definition.value(interpolateLinear(p, t, this.centre).slice());
    for (const t of LIMIT_STEPS) {
      const value = evaluateAt(t);
      if (!(value > -Infinity)) continue;
      const increase = value - evaluateAt(16 * t);
      // The remaining increase below t is about this, if it decays no faster than 1/log² t.
      const remainder =
        (Math.max(Math.abs(increase) - 2 * estimateValueNoise(this.f, value), 0) * -Math.log(t)) / 8;
      if (isAccurate(remainder, this.f.spread)) return value;
      const earlierIncrease = evaluateAt(Math.sqrt(t)) - evaluateAt(16 * Math.sqrt(t));
      if (value === Infinity || (increase > 0 && increase >= STEADY_GROWTH_RATIO * earlierIncrease))
        return Infinity;
      throw new GefError(
        "not-converged",
        `The limit of value at p = [${formatList(p, 12)}] cannot be determined from its values nearby; return it there.`,
        { point: p },
      );
    }
    return Number.NaN;
  }

  #isWellInside(p: Float64Array): boolean {
    const { lifted } = this;
    const [distances, centreDistances] = [liftPoint(lifted.rows, p), lifted.centre].map((x) =>
      computeBoundDistances(lifted, x),
    );
    return distances.every((distance, i) => distance >= BOUNDARY_LAYER * centreDistances[i]);
  }
}
