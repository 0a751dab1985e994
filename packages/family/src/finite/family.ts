import { formatCount, tabulateColumns, VIEW, type View } from "@gefkit/display";
import { type Entropy, getEntropyOracle } from "@gefkit/entropy";
import {
  Axis,
  addScaled,
  assertWithinLimit,
  type CheckedTable,
  createInputError,
  dot,
  findMaxAbs,
  type NamedVector,
  shiftVector,
  type TableInput,
  validateList,
  validateNumber,
  validateTable,
} from "@gefkit/numerics";
import { type ColumnRow, Family, type FitOptions } from "../family.ts";
import { validateSlack } from "../fit/problem.ts";
import { validateMean } from "../mean.ts";
import type { ArgumentNames } from "../space.ts";
import { type StatisticValue, tabulateStatistic } from "../tabulate.ts";
import { FiniteCumulant } from "./cumulant.ts";
import { createMember, type FiniteFit, type FiniteMember, FittedDistribution } from "./member.ts";
import { Outcomes } from "./outcomes.ts";
import { createIdentityStatistic, TableStatistic } from "./statistic.ts";

/** A divergence has suffered cancellation if its terms exceed it by more than this factor. */
const MAX_STEP_CANCELLATION = 1e3;

export interface FiniteFamilyOptions<Outcome> {
  readonly entropy: Entropy;
  /** Labels of any kind, or a count. Without labels, the outcomes are the indices 0, 1, 2, … */
  readonly outcomes?: ArrayLike<Outcome> | number;
  /**
   * A table with one row per outcome, or a function of the outcome. By default, each outcome has its own column.
   */
  readonly statistic?: TableInput | ((outcome: Outcome, index: number) => StatisticValue);
  /** Names for the columns. A statistic that returns a record names them itself. */
  readonly columns?: readonly string[];
}

/** A family over finitely many outcomes. A pass over its table takes O(n·k). */
export class FiniteFamily<Outcome = unknown> extends Family<FiniteMember<Outcome>, Outcome> {
  /** The number of outcomes. */
  readonly size: number;
  readonly #cumulant: FiniteCumulant<Outcome>;

  /** @internal */
  constructor(entropy: Entropy, cumulant: FiniteCumulant<Outcome>) {
    super(entropy, cumulant);
    this.size = cumulant.outcomes.size;
    this.#cumulant = cumulant;
  }

  /** The labels of the outcomes, if they have any. */
  get outcomes(): readonly Outcome[] | undefined {
    return this.#cumulant.outcomes.labels;
  }

  at(theta: NamedVector): FiniteMember<Outcome> {
    return createMember(this.#cumulant, this.validateTheta(theta));
  }

  fit(mean: NamedVector, options?: FitOptions): FiniteFit<Outcome> {
    const { axis } = this.#cumulant;
    return new FittedDistribution(
      this.#cumulant,
      this.#cumulant.fit(this.#validateMean(mean), validateSlack(axis, options)),
    );
  }

  override divergence(theta: NamedVector, other: NamedVector): number {
    const [point, base] = [this.validateTheta(theta), this.validateTheta(other, "other")];
    const evaluation = this.#cumulant.evaluateAt(base);
    const stepwise = evaluation.computeDivergence(addScaled(point, -1, base));
    // The step θ − other cancels the scores of `other`, and leaves their rounding error.
    const scoreRange = findMaxAbs(evaluation.optimum.centredScores);
    if (!(scoreRange > MAX_STEP_CANCELLATION * stepwise)) return stepwise;
    // The Fenchel–Young gap F*(q) + F(p) − q·p has only the rounding of the scores q of θ.
    const { engine, statistic } = this.#cumulant;
    const [{ scores }, { distribution }] = [statistic.computeScores(point), evaluation.optimum];
    const terms = [engine.maximize(scores).conjugate, engine.value(distribution), -dot(scores, distribution)];
    const magnitude = findMaxAbs(scores) + Math.abs(terms[0]) + Math.abs(terms[1]);
    const gap = terms[0] + terms[1] + terms[2];
    return magnitude < Math.min(scoreRange, MAX_STEP_CANCELLATION * gap) ? gap : stepwise;
  }

  fitOutcomes(observed: ArrayLike<Outcome>, options?: FitOptions): FiniteFit<Outcome> {
    const { outcomes, statistic } = this.#cumulant;
    const counts = new Float64Array(this.size);
    const { length } = validateList("observed", observed);
    for (let s = 0; s < length; s++) counts[outcomes.findIndex(`observed[${s}]`, observed[s])]++;
    return this.fit(statistic.computeMean(counts.map((count) => count / length)), options);
  }

  override generator(mean: NamedVector, ...extra: never[]): number {
    return super.generator(this.#validateMean(mean), ...extra);
  }

  override rows(): ColumnRow[] {
    const { table } = this.#cumulant.statistic;
    return super
      .rows()
      .map((row, j) => (table ? { ...row, least: table.minima[j], greatest: table.maxima[j] } : row));
  }

  /** @internal */
  override [VIEW](): View {
    const { axis, statistic, outcomes } = this.#cumulant;
    const { minima, maxima } = statistic.table ?? {};
    return {
      title: `Family over ${formatCount(this.size, "outcome")}`,
      facts: {
        entropy: this.entropy.name,
        outcomes: outcomes.labels,
        statistic: minima ? undefined : "one column an outcome",
      },
      tables: [tabulateColumns("column", (j) => axis.getName(j), { least: minima, greatest: maxima })],
    };
  }

  /** Φθ: the score of each outcome, and what the bundle θ pays there. */
  scores(theta: NamedVector): Float64Array {
    const { scores, offset } = this.#cumulant.statistic.computeScores(this.validateTheta(theta));
    return offset === 0 ? scores : shiftVector(scores, offset);
  }

  #validateMean(mean: unknown): Float64Array {
    return validateMean(this.#cumulant.axis, "mean", mean, !this.#cumulant.statistic.table);
  }
}

export function createFiniteFamily<Outcome>(
  options: FiniteFamilyOptions<Outcome>,
  argumentNames: ArgumentNames = { statistic: "statistic", columns: "columns" },
): FiniteFamily<Outcome> {
  const { entropy, statistic, columns } = options;
  const engine = getEntropyOracle(entropy);
  const suppliedOutcomes = options.outcomes === undefined ? undefined : validateOutcomes(options.outcomes);
  let table: CheckedTable | undefined;
  let names = columns;
  if (typeof statistic === "function") {
    if (!suppliedOutcomes)
      throw createInputError(`${argumentNames.statistic} is a function, so give the outcomes to call it on.`);
    const tabulated = tabulateStatistic(argumentNames.statistic, suppliedOutcomes.size, (i) =>
      statistic(suppliedOutcomes.getLabel(i), i),
    );
    if (columns && tabulated.names)
      throw createInputError(
        `${argumentNames.statistic} names its columns itself; leave out ${argumentNames.columns}.`,
      );
    table = tabulated.table;
    names ??= tabulated.names;
  } else if (statistic !== undefined) {
    table = validateTable(argumentNames.statistic, statistic);
  }

  const size = table?.rows ?? suppliedOutcomes?.size ?? engine.size;
  if (size === undefined) throw createInputError(`Give outcomes, or a table as ${argumentNames.statistic}.`);
  if (suppliedOutcomes && suppliedOutcomes.size !== size) {
    throw createInputError(
      `${argumentNames.statistic} has ${size} rows, but there are ${suppliedOutcomes.size} outcomes; give one row per outcome.`,
    );
  }
  if (engine.size !== undefined && engine.size !== size) {
    throw createInputError(
      `entropy is over ${engine.size} outcomes, but there are ${size}; give its measure one entry per outcome.`,
    );
  }

  const outcomes = suppliedOutcomes ?? new Outcomes<Outcome>(size);
  const axis =
    table || names
      ? new Axis(table?.columns ?? size, names, argumentNames.columns)
      : createCompleteAxis(outcomes);
  const linearMap = table ? new TableStatistic(table) : createIdentityStatistic(size);
  return new FiniteFamily(entropy, new FiniteCumulant(engine, linearMap, outcomes, axis));
}

function validateOutcomes<Outcome>(outcomes: ArrayLike<Outcome> | number): Outcomes<Outcome> {
  if (typeof outcomes === "number")
    assertWithinLimit("outcomes", "outcomes", validateNumber("outcomes", outcomes, "size"));
  return new Outcomes(outcomes);
}

/** Each outcome is a column, so duplicate labels throw. */
function createCompleteAxis({ axis, labels, size }: Outcomes): Axis {
  if (axis.names || !labels?.every((label) => typeof label !== "object")) return axis;
  return new Axis(size, labels.map(String), "outcomes");
}
