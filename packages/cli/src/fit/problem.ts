// Reads the files of `gefkit fit` into a statistic, its targets and a measure.
import { assertWithinLimit, createInputError, formatValue } from "@gefkit/numerics";
import { parseAssignment, parseList, parseNamedNumber } from "../arguments.ts";
import type { InputOptions } from "../io/input.ts";
import type { OutputOptions, Session } from "../io/session.ts";
import { MatrixBuilder } from "../table/matrix-builder.ts";
import type { Row } from "../table/rows.ts";
import { openTable, type TableReader } from "../table/table-reader.ts";
import { assertColumnIsNew } from "../table/write-back.ts";
import { computeReferenceMeans, type ReferenceOptions } from "./reference.ts";
import type { Statistic, Target } from "./targets.ts";
import { readTargetsFile } from "./targets-file.ts";
import { findColumnName, listColumnNames, RowFilter, TermEvaluator } from "./terms.ts";

export interface ProblemOptions extends InputOptions, OutputOptions, ReferenceOptions {
  readonly mean?: string[];
  readonly targets?: string;
  readonly match?: string[];
  readonly reference?: string;
  readonly where?: string[];
  readonly report?: string[];
}

export async function readProblem(session: Session, path: string, options: ProblemOptions) {
  const [match, report] = [parseList(options.match), parseList(options.report)];
  const referenceTerms = [...match, ...report];
  const hasReference = options.reference !== undefined || options.referenceWhere !== undefined;
  if (!hasReference && (match.length > 0 || options.referenceMeasure !== undefined)) {
    const option = match.length > 0 ? "--match" : "--reference-measure";
    throw createInputError(`${option} needs reference rows; add --reference FILE or --reference-where.`);
  }
  if (hasReference && referenceTerms.length === 0)
    throw createInputError("Reference rows need --match, to name the columns whose means are the targets.");

  const givenMeans = (options.mean ?? []).map((text) => parseNamedNumber("--mean", text));
  const listed =
    options.targets === undefined
      ? []
      : await readTargetsFile(await openTable(session, options.targets, options, []));
  const targetCount = givenMeans.length + listed.length + match.length;
  if (targetCount === 0)
    throw createInputError(
      "There are no targets; give --mean COLUMN=VALUE, --targets FILE or --match COLUMNS.",
    );
  assertWithinLimit("columns", "The statistic", targetCount);

  const table = await openTable(session, path, options, [
    ...[...getNames(givenMeans), ...referenceTerms].map(listColumnNames),
    ...listed.map(({ candidateNames }) => candidateNames.flatMap(listColumnNames)),
    ...(options.where ?? []).map((condition) => [parseAssignment("--where", condition)[0]]),
  ]);
  const filter = new RowFilter(table, "--where", options.where);
  const measureColumn = options.measure === undefined ? undefined : table.getColumn(options.measure);
  if (options.out !== undefined) assertColumnIsNew(table, options.outColumn);

  const readReference = async ({ reference = path }) => {
    const expected = referenceTerms.map(listColumnNames);
    const source = reference === path ? table : await openTable(session, reference, options, expected);
    source.isLastPass = source !== table;
    return computeReferenceMeans(source, referenceTerms, options);
  };
  const { means = [], summary: reference } = hasReference ? await readReference(options) : {};
  const targets: Target[] = [
    ...givenMeans,
    ...listed.map(({ candidateNames: names, ...target }) => ({
      ...target,
      name: names.find((name) => findColumnName(table, name) !== undefined) ?? names[0],
    })),
    ...means.slice(0, match.length).flat(),
  ];
  const reportedMeans = means.slice(match.length).flat();
  const statistic = createStatisticBuilder(table, filter, getNames(targets));
  const reported = createStatisticBuilder(table, filter, hasReference ? getNames(reportedMeans) : report);
  const measure = new MatrixBuilder(table.name, 1);

  table.isLastPass = options.out === undefined;
  await filter.forEachRow((row) => {
    statistic.addRow(row);
    reported.addRow(row);
    if (measureColumn !== undefined) measure.addRow(() => table.readNonnegative(row, measureColumn));
  });
  return {
    table,
    filter,
    targets,
    reference,
    reportedMeans,
    statistic: statistic.buildStatistic(targets),
    reported: reported.buildStatistic(reportedMeans),
    measure: measureColumn === undefined ? undefined : measure.matrix.data,
  };
}

function getNames(targets: readonly Target[]): string[] {
  return targets.map(({ name }) => name);
}

function createStatisticBuilder(table: TableReader, filter: RowFilter, names: readonly string[]) {
  const builder = new MatrixBuilder(table.name, names.length);
  const evaluator = new TermEvaluator(table, names);
  const keys = evaluator.terms.map(({ column, levelIndex }) => `${column}:${levelIndex}`);
  const duplicate = names.find((_, j) => keys.indexOf(keys[j]) < j);
  if (duplicate !== undefined)
    throw createInputError(`The term ${formatValue(duplicate)} is given twice; give it once.`);
  return {
    addRow: (row: Row) => builder.addRow((j) => evaluator.evaluateTerm(row, j)),
    buildStatistic(targets: readonly Target[]): Statistic {
      // A level whose target share is 0 need not occur.
      for (const j of names.keys()) if (targets[j]?.value !== 0) evaluator.assertMatched(j, filter);
      const levelColumns = evaluator.terms.map(({ column, encoder }) => encoder && column);
      return { names, matrix: builder.matrix, levelColumns };
    },
  };
}
