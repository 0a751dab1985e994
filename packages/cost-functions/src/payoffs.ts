import { shannon } from "@gefkit/entropy";
import {
  createFiniteFamily,
  type FiniteCumulant,
  type FiniteFamilyOptions,
  getCumulant,
} from "@gefkit/family";
import {
  assertWithinLimit,
  type CheckedTable,
  checkTable,
  createInputError,
  createMatrix,
  type DenseMatrix,
  multiplyCentredTransposed,
  type NamedVector,
  validateNumber,
} from "@gefkit/numerics";

/** What each security pays on each of finitely many outcomes, whatever prices them. */
export type Payoffs = Pick<
  FiniteCumulant,
  "axis" | "outcomes" | "statistic" | "getPayoff" | "computeSupport"
>;

export interface PayoffOptions<Outcome> {
  /** A table with one row per outcome, or a function of the outcome. Left out, the market is complete. */
  readonly payoff?: FiniteFamilyOptions<Outcome>["statistic"];
  /** Labels of any kind, or a count. */
  readonly outcomes?: ArrayLike<Outcome> | number;
  /** Names for the securities. */
  readonly securities?: readonly string[];
  /** The number of securities, where nothing else tells it. */
  readonly dimension?: number;
}

/** Payoffs are read as the LMSR over them. */
export function createPayoffs<Outcome>(options: PayoffOptions<Outcome>): FiniteCumulant {
  const { payoff, securities, dimension } = options;
  if (dimension !== undefined) validateNumber("dimension", dimension, "size");
  const outcomes = options.outcomes ?? (payoff === undefined ? (securities ?? dimension) : undefined);
  if (payoff === undefined && outcomes === undefined)
    throw createInputError("Give securities or dimension for a complete market, or a table as payoff.");
  const source = { outcomes: outcomes as ArrayLike<Outcome>, statistic: payoff, columns: securities };
  const argumentNames = { statistic: "payoff", columns: "securities" };
  const payoffs = getCumulant(
    createFiniteFamily({ entropy: shannon(), ...source }, argumentNames),
  ) as FiniteCumulant;
  const { size } = payoffs.axis;
  if (size === (dimension ?? size)) return payoffs;
  throw createInputError(`dimension is ${dimension}, but there are ${size} securities; leave it out.`);
}

/** The range of each security's payoff; for a constant one, its size. */
export function getPayoffRanges({ statistic: { table, columns } }: Pick<Payoffs, "statistic">): Float64Array {
  if (!table) return new Float64Array(columns).fill(1);
  return table.maxima.map((high, j) => high - table.minima[j] || Math.abs(high) || 1);
}

/** The payoffs as a dense table, even those of a complete market. */
export function getPayoffTable({ statistic }: Pick<Payoffs, "statistic">): CheckedTable {
  const { table, rows } = statistic;
  if (table) return table;
  assertWithinLimit("columns", "The market", rows);
  const identity = createMatrix(rows, rows);
  for (let i = 0; i < rows; i++) identity.data[i * (rows + 1)] = 1;
  return checkTable("payoff", identity);
}

/** The mean of the rows. */
export function computeMeanRow(table: DenseMatrix): Float64Array {
  const weights = new Float64Array(table.rows).fill(1 / table.rows);
  return multiplyCentredTransposed(table, new Float64Array(table.columns), weights);
}

/** What a bundle pays on each outcome, in a new vector. */
export function computePayments(
  { statistic }: Pick<Payoffs, "statistic">,
  bundle: Float64Array,
): Float64Array {
  const { scores, offset } = statistic.computeScores(bundle);
  return scores.map((score) => score + offset);
}

/** A claim on the outcomes: its payments in full, some of them by name (the rest 0), or a function. */
export type Claim<Outcome = never> = NamedVector | ((outcome: Outcome, index: number) => number | boolean);

export function validateClaim<Outcome>({ outcomes }: Payoffs, claim: Claim<Outcome>): Float64Array {
  if (typeof claim !== "function") return outcomes.axis.validateSparse("claim", claim, "summand");
  return Float64Array.from({ length: outcomes.size }, (_, i) => {
    const payment = claim(outcomes.getLabel(i) as Outcome, i);
    return typeof payment === "boolean" ? Number(payment) : validateNumber(`claim[${i}]`, payment, "summand");
  });
}
