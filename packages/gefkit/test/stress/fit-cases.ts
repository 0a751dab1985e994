// Tables of small integers whose first column is 0 on a face of the hull and negative elsewhere, so that
// each verdict is known exactly. They are then transformed by maps that preserve the solution.
import { family } from "@gefkit/gefkit";
import { computeDistance } from "./entropy-cases.ts";
import { computeScoreScale, createEntropy, drawEntropy } from "./generators.ts";
import { computeDotProduct, computeOptimum, toDecimal } from "./oracle.ts";

export function drawTable(draw) {
  const columns = draw.integer(1, 4);
  const rows = draw.pick(draw.integer(2, 8), draw.integer(5, 14), draw.integer(5, 30));
  const onFace = draw.integer(1, rows - 1);
  const maxEntry = draw.pick(1, 3, 20);
  const drawEntry = (i, j) =>
    j > 0 ? draw.integer(-maxEntry, maxEntry) : i < onFace ? 0 : -draw.integer(1, maxEntry);
  return draw.list(rows, (i) => draw.list(columns, (j) => drawEntry(i, j)));
}

/** A map of rows that is exact on small integers: a shear, repeated and constant columns, offsets, scales. */
export function drawTransform(draw, columns, maxOffset) {
  const shear = draw.list(columns, (j) => (j > 0 && draw.chance(0.5) ? draw.integer(-2, 2) : 0));
  const extras = draw.list(draw.pick(0, 0, 1, 2), () => draw.list(columns, () => draw.pick(0, 0, 1, -2)));
  const width = columns + extras.length;
  const offsets = draw.list(width, () =>
    draw.chance(0.3) ? Math.round(draw.logUniform(0, Math.log10(maxOffset))) : 0,
  );
  const scales = draw.list(width, () => (draw.chance(0.5) ? 1 : 2 ** draw.integer(-40, 40)));
  const transformRow = (row) => {
    const mixed = [
      toDecimal(row[0]).plus(computeDotProduct(shear, row)),
      ...row.slice(1),
      ...extras.map((extra) => computeDotProduct(extra, row)),
    ];
    return mixed.map((x, j) => toDecimal(x).plus(offsets[j]).toDecimalPlaces(50).toNumber() * scales[j]);
  };
  return { transformRow, magnitude: 1 + Math.max(...offsets) };
}

export const computeMean = (p, table) =>
  table[0].map((_, j) =>
    computeDotProduct(
      p,
      table.map((row) => row[j]),
    ),
  );

/** The largest moment residual, as a multiple of 1e-9 deviations or of 16 ulps of the column's values. */
export function computeMomentError(p, table, target) {
  const errors = target.map((v, j) => {
    const column = table.map((row) => row[j]);
    const centre = column.reduce((a, b) => a + b) / column.length;
    const deviation = Math.hypot(...column.map((x) => x - centre)) / Math.sqrt(column.length);
    const allowed = Math.max(1e-9 * deviation, 16 * Number.EPSILON * Math.max(...column.map(Math.abs)));
    return computeDotProduct(Array.from(p), column).minus(toDecimal(v)).abs().toNumber() / (allowed || 1);
  });
  return Math.max(...errors);
}

function createFeasibleCase(draw, spec, table, p, location, maxOffset) {
  const { transformRow, magnitude } = drawTransform(draw, table[0].length, maxOffset);
  const [statistic, mean] = [table.map(transformRow), transformRow(computeMean(p, table))];
  return {
    input: { spec, statistic, mean },
    computeErrors() {
      const subject = family({ entropy: createEntropy(spec), statistic });
      const fit = subject.fit(mean);
      const isSteep = spec.name === "shannon" || spec.name === "burg" || spec.alpha < 1;
      const isVerdictRight =
        !location ||
        (fit.location === location && (fit.theta === null) === (isSteep && location === "boundary"));
      // Rounding the target moves the answer in proportion to the columns' offsets.
      return {
        verdict: Number(!isVerdictRight),
        moments: computeMomentError(fit.distribution, statistic, mean),
        fit: computeDistance(fit.distribution, p) / magnitude,
      };
    },
  };
}

function drawScores(draw, spec, table) {
  const theta = table[0].map(
    () =>
      (computeScoreScale(spec, table.length) * draw.normal()) / Math.max(1, ...table.flat().map(Math.abs)),
  );
  return table.map((row) => computeDotProduct(row, theta));
}

export function drawMemberCase(draw) {
  const table = drawTable(draw);
  const spec = drawEntropy(draw, table.length);
  const { p } = computeOptimum(spec, drawScores(draw, spec, table));
  return createFeasibleCase(
    draw,
    spec,
    table,
    p,
    !spec.bounds && p.every((mass) => mass.gt(1e-4)) ? "interior" : undefined,
    1e9,
  );
}

/** The face's own distribution, where no mass is so small that rounding could reach a smaller face. */
function drawFace(draw) {
  const table = drawTable(draw);
  const spec = drawEntropy(draw, table.length, { bounds: false });
  const scores = drawScores(draw, spec, table);
  const { p } = computeOptimum(
    spec,
    scores.map((score, i) => (table[i][0] === 0 ? score : -Infinity)),
  );
  return { table, spec, scores, p };
}

export function drawBoundaryCase(draw) {
  const { table, spec, p } = drawFace(draw);
  return createFeasibleCase(draw, spec, table, p, "boundary", 1e6);
}

/** The gap from the face, in units of the table's entries: 1e-12 to 1e-3. */
const drawGap = (draw, table) => draw.logUniform(-12, -3) * Math.max(...table.flat().map(Math.abs));

export function drawNearBoundaryCase(draw) {
  const { table, spec, scores } = drawFace(draw);
  const gap = drawGap(draw, table);
  // Floats are enough to find a step along the normal that leaves about this gap; the oracle then says what it leaves.
  const entropy = createEntropy(spec);
  const computeGap = (normalStep) =>
    -entropy
      .argmax(scores.map((score, i) => score.toNumber() + normalStep * table[i][0]))
      .reduce((sum, mass, i) => sum + mass * table[i][0], 0);
  const unit = computeScoreScale(spec, table.length);
  let [low, high] = [-60, 90];
  for (let step = 0; step < 70; step++) {
    const middle = (low + high) / 2;
    if (computeGap(unit * Math.sinh(middle)) > gap) low = middle;
    else high = middle;
  }
  const normalStep = toDecimal(unit * Math.sinh(low));
  const { p } = computeOptimum(
    spec,
    scores.map((score, i) => score.plus(normalStep.times(table[i][0]))),
  );
  const isClear =
    p.every((mass, i) => table[i][0] < 0 || mass.gt(1e-3)) && computeMean(p, table)[0].lt(-gap / 2);
  // The mean is inside if the outcomes with mass span the hull; with a sparse entropy they may not.
  const hasAll = p.every((mass) => mass.gt(0));
  return createFeasibleCase(
    draw,
    spec,
    table,
    p,
    isClear &&
      (table[0].length === 1
        ? p.some((mass, i) => table[i][0] === 0 && mass.gt(0))
        : hasAll && p.every((mass) => mass.gt(gap / 1e2)))
      ? "interior"
      : undefined,
    1,
  );
}

/** A point of the face, moved by the gap toward the centre of the hull or away from it. */
export function drawVerdictCase(draw) {
  const { table, spec, p } = drawFace(draw);
  const [onFace, centre] = [
    computeMean(p, table),
    computeMean(
      table.map(() => toDecimal(1).div(table.length)),
      table,
    ),
  ];
  const isInside = draw.chance(0.5);
  const fraction = toDecimal(drawGap(draw, table))
    .div(centre[0].abs())
    .times(isInside ? 1 : -1);
  const { transformRow } = drawTransform(draw, table[0].length, 1);
  const statistic = table.map(transformRow);
  const mean = transformRow(onFace.map((x, j) => x.plus(centre[j].minus(x).times(fraction))));
  return {
    input: { spec, statistic, mean },
    computeErrors() {
      try {
        const fit = family({ entropy: createEntropy(spec), statistic }).fit(mean);
        return {
          verdict: Number(!isInside || fit.location !== "interior"),
          moments: computeMomentError(fit.distribution, statistic, mean),
        };
      } catch (error) {
        if (error.code !== "mean-outside-hull") throw error;
        const direction = Array.from(error.direction);
        return {
          verdict: Number(
            isInside ||
              !statistic.every((row) =>
                computeDotProduct(row, direction).lt(computeDotProduct(mean, direction)),
              ),
          ),
        };
      }
    },
  };
}
