/** A cost that is known only through its values and gradients, with its natural scales. */
export interface FirstOrderOracle {
  /** Roughly the money that moves prices across their range: an LMSR's b. */
  readonly liquidity: number;
  /** The range of each security's payoff. */
  readonly payoffRanges: Float64Array;
  value(theta: Float64Array): number;
  gradient(theta: Float64Array): Float64Array;
}
