// gefkit fit: weights the rows of a file so that its columns have given means.
import { formatCell, formatCount, tabulateColumns } from "@gefkit/display";
import { getCumulant } from "@gefkit/family";
import { family } from "@gefkit/gefkit";
import {
  addScaled,
  createInputError,
  dot,
  formatValue,
  GefError,
  multiplyCentredTransposed,
  scaleVector,
  sum,
  validateNumber,
} from "@gefkit/numerics";
import { parseNamedNumber, parseNumberOption, parsePositiveOption } from "../arguments.ts";
import { type EntropyChoice, loadEntropyFactory } from "../entropy.ts";
import { withLocation } from "../errors.ts";
import { formatNumber, formatView, serializeObject } from "../io/format.ts";
import type { Session } from "../io/session.ts";
import { createNameLookup } from "../table/names.ts";
import { appendColumn } from "../table/write-back.ts";
import { explainInfeasibility } from "./infeasibility.ts";
import { type ProblemOptions, readProblem } from "./problem.ts";
import { convertToMeans, type Statistic, type Target } from "./targets.ts";

interface FitOptions extends ProblemOptions, EntropyChoice {
  readonly bounds?: string;
  readonly slack?: string[];
  readonly total?: string;
}

const BOUNDARY_NOTE = "the targets are on the boundary of the attainable means";

export async function runFit(session: Session, path: string, options: FitOptions): Promise<void> {
  session.prepareOutput(options, [path, options.targets, options.reference, options.entropy]);
  const createEntropy = await loadEntropyFactory(options);
  const total = options.total === undefined ? undefined : parsePositiveOption("--total", options.total);
  const bounds = options.bounds === undefined ? undefined : parseBounds(options.bounds);
  const namedSlack = (options.slack ?? []).map((text) => parseNamedNumber("--slack", text));
  const problem = await readProblem(session, path, options);
  const { table, filter, statistic, reported, measure, reference } = problem;
  const { names, matrix } = statistic;
  const { rows } = matrix;
  const { means, groups, normalized, totals } = convertToMeans(problem.targets, statistic, measure, total);
  const slack = buildSlackVector(names, namedSlack);

  session.progress.setText(`Fitting ${formatCount(rows, "row")}`);
  const measureSum = measure ? sum(measure) : rows;
  const { entropy, theta, mean, distribution, location } = withLocation(table.name, () => {
    const entropy = createEntropy({ measure, bounds: bounds?.map((ratio) => ratio / measureSum) });
    const model = family({ entropy, statistic: matrix, columns: names });
    try {
      return { entropy, ...model.fit(means, { slack }) };
    } catch (error) {
      const fit = {
        cumulant: getCumulant(model),
        names,
        means,
        slack,
        groups,
        isBounded: bounds !== undefined,
      };
      if (error instanceof GefError && error.direction)
        error.message = explainInfeasibility(fit, error.direction);
      throw error;
    }
  });
  if (options.out !== undefined) {
    const weights = scaleVector(total ?? 1, distribution);
    await session.writeRows(options.out, appendColumn(table, options.outColumn, weights, filter.isSelected));
  }

  const prior = measure ? scaleVector(1 / measureSum, measure) : new Float64Array(rows).fill(1 / rows);
  const result = {
    entropy: entropy.name,
    rows,
    effectiveSize: 1 / dot(distribution, distribution),
    weightRatio: computeRatioRange(distribution, prior),
    location,
    reference,
    totals: totals.length > 0 ? totals : undefined,
    normalized: normalized.length > 0 ? normalized : undefined,
    columns: names,
    before: computeMeans(statistic, prior),
    target: means,
    mean,
    theta,
    report:
      reported.names.length > 0
        ? buildReport(reported, problem.reportedMeans, prior, distribution)
        : undefined,
    distribution,
  };
  if (options.json) return session.printResult(serializeObject(result));

  const { before, effectiveSize, weightRatio, report } = result;
  const { columns: _, ...reportVectors } = report ?? {};
  const facts = {
    "effective size": effectiveSize,
    "weight ratio": `${formatCell(weightRatio.min)} to ${formatCell(weightRatio.max)}`,
    "rows with weight 0":
      distribution.reduce((count, weight) => count + Number(weight === 0), 0) || undefined,
    "reference rows":
      reference &&
      `${formatCount(reference.rows)}, ${reference.measure === null ? "unweighted" : `weighted by ${reference.measure}`}`,
    [`totals divided by ${total}`]: result.totals?.join(", "),
    "shares normalized": result.normalized?.map(({ sum }) => `from a sum of ${formatNumber(sum)}`).join(", "),
    boundary: location === "boundary" ? BOUNDARY_NOTE + (theta ? "" : ", and no finite θ exists") : undefined,
  };
  const tables = [
    tabulateColumns("column", (j) => names[j], { before, target: means, reached: mean, θ: theta }),
    tabulateColumns("column", (j) => reported.names[j], reportVectors),
  ].map((listing) => ({ ...listing, isWhole: true }));
  const title = `${formatCount(rows, "row")} weighted under ${entropy.name}`;
  await session.printResult(formatView({ title, facts, tables }));
}

function parseBounds(text: string): number[] {
  const bounds = text
    .split(",")
    .map((part) => (/^inf/i.test(part) ? Infinity : parseNumberOption("--bounds", part)));
  if (bounds.length === 2 && bounds[0] <= 1 && bounds[1] >= 1) return bounds;
  throw createInputError(`--bounds ${formatValue(text)} must be LOW,HIGH with 1 between them, as in 0.5,2.`);
}

function buildSlackVector(names: readonly string[], namedSlack: readonly Target[]): Float64Array {
  const findTerms = createNameLookup(names);
  const slack = new Float64Array(names.length);
  const seen = new Set<number>();
  for (const { name, value } of namedSlack) {
    const [j] = findTerms(name);
    if (j === undefined) throw createInputError(`--slack names ${formatValue(name)}, which has no target.`);
    if (seen.has(j)) throw createInputError(`--slack names ${formatValue(name)} twice; give it once.`);
    seen.add(j);
    slack[j] = validateNumber(`--slack ${name}`, value, "nonnegative");
  }
  return slack;
}

/** The range of final over starting weight, among the rows whose starting weight is positive. */
function computeRatioRange(distribution: Float64Array, prior: Float64Array) {
  let [min, max] = [Infinity, 0];
  for (let i = 0; i < prior.length; i++) {
    if (prior[i] === 0) continue;
    min = Math.min(min, distribution[i] / prior[i]);
    max = Math.max(max, distribution[i] / prior[i]);
  }
  return { min, max };
}

function computeMeans({ matrix }: Statistic, distribution: Float64Array): Float64Array {
  return multiplyCentredTransposed(matrix, new Float64Array(matrix.columns), distribution);
}

function buildReport(
  reported: Statistic,
  means: readonly Target[],
  prior: Float64Array,
  distribution: Float64Array,
) {
  const weighted = computeMeans(reported, distribution);
  const reference = means.length > 0 ? Float64Array.from(means, ({ value }) => value) : undefined;
  const difference = reference && addScaled(reference, -1, weighted);
  return { columns: reported.names, before: computeMeans(reported, prior), weighted, reference, difference };
}
