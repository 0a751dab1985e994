// Converts targets to means: percentages and population totals are scaled, and rounded shares are normalized.
import { computeColumnRanges, createInputError, type DenseMatrix, formatValue } from "@gefkit/numerics";
import { isSumOneWithinRounding, type PrintedNumber, sumValues } from "../rounding.ts";

export interface Target extends PrintedNumber {
  readonly name: string;
  /** What a targets file says about the value. Undefined for --mean and for reference means. */
  readonly unit?: "percent" | "total" | "unknown";
}

/** The values of terms in each selected row. */
export interface Statistic {
  readonly names: readonly string[];
  readonly matrix: DenseMatrix;
  /** For a level's indicator, the index of its column in the file. Undefined for a numeric term. */
  readonly levelColumns: readonly (number | undefined)[];
}

/** Mutually exclusive indicators. */
export interface ShareGroup {
  readonly indices: readonly number[];
  /** Whether every row with a positive measure has one of them, so that their shares must sum to 1. */
  readonly isExhaustive: boolean;
}

export function convertToMeans(
  targets: readonly Target[],
  statistic: Statistic,
  measure: Float64Array | undefined,
  total: number | undefined,
) {
  const isTotal = total === undefined ? [] : identifyTotals(targets, statistic, total);
  const scaled = targets.map(({ value, roundingError }, j) => {
    const divisor = total !== undefined && isTotal[j] ? total : isPercentage(targets, statistic, j) ? 100 : 1;
    return { value: value / divisor, roundingError: roundingError / divisor };
  });
  const means = Float64Array.from(scaled, ({ value }) => value);
  const groups = findShareGroups(statistic, measure);
  const normalized: { columns: string[]; sum: number }[] = [];
  for (const { indices, isExhaustive } of groups) {
    const shares = indices.map((j) => scaled[j]);
    const sum = sumValues(shares);
    const isExact = Math.abs(sum - 1) <= indices.length * Number.EPSILON;
    if (!isExhaustive || isExact || !isSumOneWithinRounding(shares)) continue;
    for (const j of indices) means[j] /= sum;
    normalized.push({ columns: indices.map((j) => statistic.names[j]), sum });
  }
  return { means, groups, normalized, totals: statistic.names.filter((_, j) => isTotal[j]) };
}

/** A numeric column may itself be in percent, so only the share of a level or of a 0/1 column is scaled. */
function isPercentage(targets: readonly Target[], { matrix, levelColumns }: Statistic, j: number): boolean {
  if (targets[j].unit !== "percent") return false;
  if (levelColumns[j] !== undefined) return true;
  for (let i = 0; i < matrix.rows; i++) if (Math.abs(matrix.data[i * matrix.columns + j]) > 1) return false;
  return true;
}

/** A target is a total if only that reading is in its column's range. If both are, it is like the other targets. */
function identifyTotals(targets: readonly Target[], statistic: Statistic, total: number): boolean[] {
  // The entries are finite, so the ranges exist.
  const { minima, maxima } = computeColumnRanges(statistic.matrix) as NonNullable<
    ReturnType<typeof computeColumnRanges>
  >;
  const kinds = targets.map(({ value, unit }, j) => {
    const isLevel = statistic.levelColumns[j] !== undefined;
    if (unit === "percent" || value === 0) return "fixed";
    if (isLevel) return value > 1 ? "total" : value < 1 ? "mean" : "ambiguous";
    if (unit === undefined) return "fixed";
    const [canBeMean, canBeTotal] = [value, value / total].map(
      (mean) => minima[j] <= mean && mean <= maxima[j],
    );
    return canBeMean === canBeTotal ? "ambiguous" : canBeTotal ? "total" : "mean";
  });
  const [hasTotal, hasMean] = [kinds.includes("total"), kinds.includes("mean")];
  return targets.map(({ name, value, unit }, j) => {
    if (kinds[j] !== "ambiguous") return kinds[j] === "total";
    if (!hasTotal || !hasMean) return hasTotal || (unit === "total" && !hasMean);
    throw createInputError(
      `The target ${value} of ${formatValue(name)} could be a mean or a total, and the other targets include both; give all targets as totals, or all as means.`,
    );
  });
}

/** The levels of each categorical column, and each run of 0/1 columns that is a one-hot encoding. */
function findShareGroups(
  { matrix, levelColumns }: Statistic,
  measure: Float64Array | undefined,
): ShareGroup[] {
  const { data, rows, columns } = matrix;
  const isOneHot = (indices: readonly number[]) => {
    for (let i = 0; i < rows; i++) {
      const nonzero = indices.filter((j) => data[i * columns + j] !== 0);
      if (measure?.[i] !== 0 && (nonzero.length !== 1 || data[i * columns + nonzero[0]] !== 1)) return false;
    }
    return true;
  };
  const indicesByColumn = Map.groupBy(levelColumns.keys(), (j) => levelColumns[j]);
  const numeric = indicesByColumn.get(undefined) ?? [];
  indicesByColumn.delete(undefined);
  const groups = [...indicesByColumn.values()].map((indices) => ({
    indices,
    isExhaustive: isOneHot(indices),
  }));

  // A one-hot run has distinct columns whose sums add up to the number of rows.
  const counts = numeric.map((j) => {
    let count = 0;
    for (let i = 0; i < rows; i++) {
      const value = data[i * columns + j];
      if (value !== 0 && value !== 1) return Infinity;
      count += value;
    }
    return count;
  });
  for (let start = 0; start < numeric.length; start++) {
    let [end, count] = [start, 0];
    while (end < numeric.length && count < rows) count += counts[end++];
    const indices = numeric.slice(start, end);
    if (count !== rows || !isOneHot(indices)) continue;
    groups.push({ indices, isExhaustive: true });
    start = end - 1;
  }
  return groups;
}
