import { inspect } from "node:util";
import { burg, quadratic, shannon } from "gefkit";
import { check, checkAll, checkMisprints, conjecture, entropies, equal, results } from "gefkit/theorems";
import { expect, test } from "vitest";

const renderHtml = (value) => value[Symbol.for("Jupyter.display")]()["text/html"];
const getFact = (report, name) => inspect(report).match(new RegExp(`^  ${name}  +(.*)$`, "m"))?.[1];

test("a report that holds shows its routes, its residual against its tolerance, and its seed", () => {
  const report = check("FR Thm 3", shannon(), { seed: 7, runs: 5 });
  expect(inspect(report)).toMatch(/^divergence-duality: holds\n/);
  for (const route of report.routes) expect(getFact(report, "routes")).toContain(route);
  expect(getFact(report, "residual")).toContain(`a tolerance of ${report.tolerance.toExponential(1)}`);
  expect([getFact(report, "cases"), getFact(report, "seed")]).toEqual([
    "5, which is evidence and not proof",
    "7",
  ]);
});

test("a report that fails shows its counterexample, with both sides in floats and in rationals", () => {
  const report = check("dropped-slack", quadratic(), { seed: 1, pin: { q: [0, 0], next: [3, 0] } });
  expect(["counterexample", "sides", "in rationals"].map((name) => getFact(report, name))).toEqual([
    "q = [0, 0], next = [3, 0]",
    "-2.5 and -1.5",
    "-5/2 and -3/2",
  ]);
});

test("a report with no evaluated claim shows its reason or error, and no residual", () => {
  const inapplicable = check("regret-bound", burg(), { seed: 1 });
  expect([getFact(inapplicable, "reason"), getFact(inapplicable, "residual")]).toEqual([
    inapplicable.reason,
    undefined,
  ]);
  const claim = () => {
    throw new Error("oops");
  };
  const thrown = conjecture({ inputs: {}, claim }, { seed: 1 });
  expect([getFact(thrown, "threw"), getFact(thrown, "residual")]).toEqual(["oops", undefined]);
});

test("a conjecture's report escapes its name, names a pinned entropy, and distinguishes nearly equal sides", () => {
  const report = conjecture(
    { name: "<b>", inputs: { F: entropies() }, claim: () => equal(1, 1.00000001) },
    { seed: 1, pin: { F: burg() } },
  );
  expect(renderHtml(report)).not.toContain("<b>");
  expect([getFact(report, "counterexample"), getFact(report, "sides")]).toEqual([
    "F = burg",
    "1 and 1.00000001",
  ]);
});

test("checkAll shows one line per result, and rows() gives the same with nothing nested", () => {
  const reports = checkAll(burg(), { seed: 1, runs: 1 });
  expect(inspect(reports).split("\n").slice(5)).toEqual(
    reports.map(({ id, verdict }) => expect.stringMatching(`^  ${id} +${verdict} `)),
  );
  expect(reports.rows().map(({ id }) => id)).toEqual(results.map(({ id }) => id));
  expect(reports.rows()).toEqual(reports.flatMap((report) => report.rows()));
  const nested = reports.rows().flatMap((row) => Object.values(row).filter((x) => x instanceof Object));
  expect(nested).toEqual([]);
});

test("reports on several subjects name each, and spread and save as plain data", () => {
  const reports = checkMisprints({ seed: 1, runs: 1, pin: { rounds: 1 } });
  expect(inspect(reports)).toMatch(/printed-lemma-1 +quadratic /);
  expect(JSON.parse(JSON.stringify(reports))).toHaveLength(Object.keys(reports).length);
  expect(Reflect.ownKeys({ ...reports[0] })).toEqual(Object.keys(JSON.parse(JSON.stringify(reports[0]))));
});
