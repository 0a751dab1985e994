import {
  createSeparableOracle,
  type Entropy,
  type EntropyOracle,
  getEntropyOracle,
  getLink,
  PowerGenerator,
  type ScalarGenerator,
} from "@gefkit/entropy";
import { createInputError } from "@gefkit/numerics";

/** Below this a density is subnormal or 0, and has lost digits. */
export const MIN_NORMAL = 2 ** -1022;
/** The densities at which two generators are compared. */
const PROBE_DENSITIES = [0, 1e-6, 0.013, 0.37, 1, 2.9, 170, Infinity];

/** The inverse link function of a separable entropy: it maps a score, in units of `scale`, to a density. */
export class Link {
  readonly scale: number;
  readonly scalar: ScalarGenerator;
  /** True under shannon, where the log base density is added to the score and so cannot underflow. */
  readonly isLogDomain: boolean;
  /** f′ at the lower and upper bounds of the density. */
  readonly minSlope: number;
  readonly maxSlope: number;
  /** Whether the density is infinite at a finite slope, as under tsallis below 1. */
  readonly hasPole: boolean;
  /** Whether f(0) = 0, so that outcomes without mass add nothing to F. */
  readonly isZeroAtZero: boolean;
  readonly shape: EntropyOracle["getShape"];

  constructor(entropy: Entropy) {
    const { terms, size, getShape: shape } = getEntropyOracle(entropy);
    if (!terms || !("lower" in terms.generator)) {
      throw createInputError(
        `entropy is ${entropy.name}, which is not a sum of one f over the outcomes, or has a replaced method; use shannon, quadratic, tsallis, burg or separable on an infinite space.`,
      );
    }
    if (size !== undefined)
      throw createInputError(
        `entropy is over ${size} outcomes, by its measure or tilt; give the space a density instead.`,
      );
    const { generator: scalar } = terms;
    this.scale = terms.scale;
    this.scalar = scalar;
    this.isLogDomain = getLink(terms)?.exponent === 0 && !this.isBounded;
    this.minSlope = scalar.computeDerivative(scalar.lower);
    this.maxSlope = scalar.computeDerivative(scalar.upper);
    this.hasPole = scalar.upper === Infinity && this.maxSlope < Infinity;
    this.isZeroAtZero = scalar.lower === 0 && scalar.value(0) === 0;
    this.shape = shape;
  }

  get isBounded(): boolean {
    return this.scalar.lower > 0 || this.scalar.upper < Infinity;
  }

  /** The logarithm of the density at a slope. Under a power entropy it does not underflow. */
  getLogDensity(slope: number): number {
    const { scalar } = this;
    const density = scalar.invertDerivative(slope);
    if (density >= MIN_NORMAL || slope <= this.minSlope || !(scalar instanceof PowerGenerator))
      return Math.log(density);
    return scalar.exponent === 0
      ? slope
      : Math.log(scalar.origin + scalar.exponent * slope) / scalar.exponent;
  }

  /** Whether the two have the same bounds and the same f′. Their scales may differ. */
  hasSameGenerator({ scalar: other }: Link): boolean {
    const { scalar } = this;
    const isSameSlope = (u: number) =>
      u < scalar.lower || u > scalar.upper || scalar.computeDerivative(u) === other.computeDerivative(u);
    return scalar.lower === other.lower && scalar.upper === other.upper && PROBE_DENSITIES.every(isSameSlope);
  }

  /** The entropy at scale 1 on a finite space with the quadrature weights as its measure. */
  createEngine(measure: Float64Array): EntropyOracle {
    return createSeparableOracle({ scale: 1, measure, generator: this.scalar }, { getShape: this.shape });
  }
}
