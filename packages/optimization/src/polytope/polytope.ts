/** lower ≤ coefficients·p ≤ upper. Either side may be infinite, and the two may be equal. */
export interface LinearConstraint {
  readonly coefficients: Float64Array;
  readonly lower: number;
  readonly upper: number;
}

/** The distributions p with lower ≤ p ≤ upper that satisfy the constraints. An upper bound may be Infinity. */
export interface Polytope {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly constraints: readonly LinearConstraint[];
}

export function createSimplex(size: number): Polytope {
  return { lower: new Float64Array(size), upper: new Float64Array(size).fill(Infinity), constraints: [] };
}
