// The dual objective of a power entropy, with the normalization multiplier as a variable. For w = (η, κ), it is
// Σ ν_i f*((φ_i − v)·η + κ) − κ + Σ slack_j |η_j|, where θ = scale·η.
// One pass over the table gives its gradient: the moment residuals, then the total mass minus 1.
import {
  addScaled,
  applyLinkToTable,
  type DenseMatrix,
  type LinkOutputs,
  type PowerLink,
} from "@gefkit/numerics";
import { computeMinNormSubgradient } from "./slack.ts";

export interface DualObjective {
  readonly link: PowerLink;
  readonly measure: Float64Array | undefined;
  readonly table: DenseMatrix;
  /** The rows that every sample includes. */
  readonly influential?: readonly number[];
  readonly target: Float64Array;
  readonly slack?: Float64Array | undefined;
  /** The w at which p is proportional to ν. */
  readonly basePoint: Float64Array;
  /** The residual there, if it is known without a pass. It is approximate, and far from 0. */
  readonly initialResidual?: Float64Array | undefined;
  /** Added to the residual. */
  readonly bias?: Float64Array;
  /** The iterate or the negated `step`, if either separates the target from `rows`. `norm` is the step norm. */
  findSeparator?(
    iterate: Iterate,
    step: Float64Array,
    norm: number,
    rows: DenseMatrix,
  ): Float64Array | undefined;
}

export interface Iterate {
  readonly point: Float64Array;
  readonly residual: Float64Array;
  /** The minimum-norm subgradient: the residual, adjusted for slack. */
  readonly gradient: Float64Array;
  readonly mass: number;
  /** ∂mass/∂κ. */
  readonly rate: number;
}

/** The iterate at `basePoint`, where all rows have the same mass and rate. */
export function evaluateBasePoint(objective: DualObjective, residual: Float64Array, rates: Float64Array) {
  const { link, table, basePoint: uniform } = objective;
  const rate = 1 / (link.origin + link.exponent * uniform[table.columns] || 1);
  rates.fill(rate / table.rows);
  return { point: uniform, residual, gradient: residual, mass: 1, rate };
}

export function evaluateDual(objective: DualObjective, point: Float64Array, out: LinkOutputs): Iterate {
  const { link, measure, table, target, slack, bias } = objective;
  const k = table.columns;
  const {
    mass,
    derivative: rate,
    moments,
  } = applyLinkToTable(link, measure, table, target, point, -point[k], out);
  let residual: Float64Array = new Float64Array(k + 1);
  for (let j = 0; j < k; j++) residual[j] = moments[j];
  residual[k] = mass - 1;
  if (bias) residual = addScaled(residual, 1, bias);
  const gradient = slack ? computeMinNormSubgradient(residual, point, slack) : residual;
  return { point, residual, gradient, mass, rate };
}
