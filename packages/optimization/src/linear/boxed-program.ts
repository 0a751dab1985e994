import { CompensatedSum, EPSILON } from "@gefkit/numerics";

/** Which bound of a variable is active. Each value is the sign of the bound's outward normal. */
export const [AT_LOWER, FREE, AT_UPPER] = [-1, 0, 1];

/** Maximize costs·x subject to Ax = rhs and finite lower ≤ x ≤ upper. A has few rows, and entries up to about 1. */
export interface BoxedProgram {
  readonly costs: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly rhs: Float64Array;
  /** Writes a column of A to `out`. The last columns form the identity. */
  copyColumn(variable: number, out: Float64Array): void;
  /** Writes Aᵀy to `out`. */
  multiplyTransposed(y: Float64Array, out: Float64Array): void;
}

/** The active bound of each nonbasic variable, and the right side rhs − A_N·x_N of the basic ones. */
export class NonbasicState {
  /** A basic variable is `FREE`. */
  readonly bounds: Int8Array;
  readonly #program: BoxedProgram;
  readonly #rhs: CompensatedSum[] = [];
  readonly #column: Float64Array;

  /** The last variables start at `lastBounds`, and the others at their lower bounds. */
  constructor(program: BoxedProgram, lastBounds: Int8Array) {
    this.bounds = new Int8Array(program.costs.length);
    this.#program = program;
    this.#column = new Float64Array(program.rhs.length);
    for (const entry of program.rhs) this.#rhs.push(new CompensatedSum(entry));
    const offset = this.bounds.length - lastBounds.length;
    for (let v = 0; v < this.bounds.length; v++)
      this.setBound(v, v < offset ? AT_LOWER : lastBounds[v - offset]);
  }

  setBound(variable: number, bound: number): void {
    this.#addColumn(variable, 1);
    this.bounds[variable] = bound;
    this.#addColumn(variable, -1);
  }

  flipBound(variable: number): void {
    this.setBound(variable, -this.bounds[variable]);
  }

  copyRhs(out: Float64Array): void {
    for (let r = 0; r < out.length; r++) out[r] = this.#rhs[r].value;
  }

  #addColumn(variable: number, sign: number): void {
    const { lower, upper, copyColumn } = this.#program;
    const bound = this.bounds[variable];
    const value = bound === 0 ? 0 : sign * (bound > 0 ? upper : lower)[variable];
    if (value === 0) return;
    copyColumn(variable, this.#column);
    for (let r = 0; r < this.#rhs.length; r++) this.#rhs[r].add(value * this.#column[r]);
  }
}

/** The rounding error in an entry of Aᵀy. */
export function estimateProductError(y: Float64Array): number {
  let total = 0;
  for (let r = 0; r < y.length; r++) total += Math.abs(y[r]);
  return EPSILON * total;
}
