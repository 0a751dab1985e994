import {
  createInputError,
  createZeros,
  estimateUpperBounds,
  findArrayMax,
  locateDiscontinuity,
  type QuadratureRule,
} from "@gefkit/numerics";
import type { Chart, IntegrandSlice } from "./chart.ts";

/** A column with a smaller relative interpolation error is not searched for discontinuities. */
const SMOOTHNESS_TOLERANCE = 1e-13;

export interface PanelMeasure {
  /** The quadrature weights, times the base density unless the score includes it. */
  readonly weights: readonly number[];
  /** An upper bound on the panel's measure. */
  readonly volume: number;
  /** The factor by which the base density between nodes may exceed its maximum at the nodes. */
  readonly baseGrowthBound: number;
}

/** A subinterval of a chart, with the integrand cached at its nodes. It is independent of θ. */
export class Panel {
  readonly slice: IntegrandSlice;
  readonly chart: Chart;
  readonly from: number;
  readonly to: number;
  readonly rule: QuadratureRule;
  /** The integrand's row at each node, row-major. */
  readonly rows: number[];
  /** The last entry of each row; undefined if the base is 1 throughout. */
  readonly logBases: number[] | undefined;
  /** The sum of the rule's weights. */
  readonly length: number;
  #weightedMeasure: PanelMeasure | undefined;
  #discontinuity: { position: number | undefined } | undefined;

  constructor(
    slice: IntegrandSlice,
    chart: Chart,
    from: number,
    to: number,
    rule = chart.createRule(from, to),
  ) {
    this.slice = slice;
    this.chart = chart;
    this.from = from;
    this.to = to;
    this.rule = rule;
    const { width } = slice;
    const rows = createZeros(rule.nodes.length * width);
    let length = 0;
    let hasBase = false;
    for (let i = 0; i < rule.nodes.length; i++) {
      chart.evaluate(slice, rule.nodes[i], rows, i * width);
      length += rule.weights[i];
      hasBase ||= rows[i * width + width - 1] !== 0;
      for (let j = 0; j < width - 1; j++) {
        if (!Number.isFinite(rows[i * width + j]))
          throw createNonFiniteError(slice, j, this.getPoint(i), rows[i * width + j]);
      }
    }
    this.rows = rows;
    this.length = length;
    this.logBases = hasBase ? this.getColumn(width - 1) : undefined;
  }

  /** In the log domain, the score includes the base density and the weights do not. */
  getMeasure(isLogDomain: boolean): PanelMeasure {
    const { logBases, rule, length } = this;
    if (isLogDomain || !logBases) return { weights: rule.weights, volume: length, baseGrowthBound: 1 };
    if (!this.#weightedMeasure) {
      const max = findArrayMax(rule.nullRules ? estimateUpperBounds(logBases) : logBases);
      this.#weightedMeasure = {
        weights: logBases.map((logBase, i) => rule.weights[i] * Math.exp(logBase)),
        volume: length * Math.exp(max),
        baseGrowthBound: Math.exp(max - findArrayMax(logBases)),
      };
    }
    return this.#weightedMeasure;
  }

  /** Whether subpanels would be too narrow to correct for node rounding, whose errors would accumulate. */
  get isTooNarrow(): boolean {
    return this.to - this.from < 2048 * this.chart.getNodeSpacing(this.to);
  }

  getPoint(node: number): number {
    return this.chart.toPoint(this.rule.nodes[node]);
  }

  getColumn(j: number): number[] {
    const { width } = this.slice;
    const values = createZeros(this.rule.nodes.length);
    for (let i = 0; i < values.length; i++) values[i] = this.rows[i * width + j];
    return values;
  }

  /** The position of a jump or kink in any column, or undefined. */
  get discontinuity(): number | undefined {
    this.#discontinuity ??= { position: this.#findDiscontinuity() };
    return this.#discontinuity.position;
  }

  #findDiscontinuity(): number | undefined {
    const { slice, chart, rule } = this;
    const minNodeSpacing = chart.getNodeSpacing(this.from);
    if (minNodeSpacing === 0) return undefined;
    const row: number[] = [];
    for (let j = slice.width - 1; j >= 0; j--) {
      const values = this.getColumn(j);
      const [min, max] = [Math.min(...values), Math.max(...values)];
      const size = Math.max(max, -min);
      if (
        min === max ||
        (min > -Infinity && rule.estimateInterpolationError(values) <= SMOOTHNESS_TOLERANCE * size)
      )
        continue;
      const transformValue =
        min === -Infinity ? (value: number) => Number(value > min) : (value: number) => value;
      const evaluateEntry = (position: number) => {
        chart.evaluate(slice, position, row, 0);
        return transformValue(row[j]);
      };
      const position = locateDiscontinuity(
        evaluateEntry,
        rule.nodes,
        values.map(transformValue),
        minNodeSpacing,
      );
      if (position !== undefined) return position;
    }
    return undefined;
  }
}

function createNonFiniteError({ name }: IntegrandSlice, column: number, point: number, value: number) {
  return createInputError(
    `${name} is ${value} in column ${column} at ${point}; it must be finite. Restrict outcomes, or add the pole to breakpoints.`,
    { point: Float64Array.of(point) },
  );
}
