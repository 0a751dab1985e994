import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { burg, convex, family, GefError, learner, quadratic, reals, shannon, tsallis } from "gefkit";
import { check, checkAll, checkMisprints, misprints, results } from "gefkit/theorems";
import { describe, expect, test } from "vitest";
import { MISPRINTS, RESULTS } from "../src/registry.ts";
import { dot, logSumExp, seed, sumEntries } from "./support.ts";

describe("check", () => {
  test("returns plain data that its seed reproduces", () => {
    const report = check("divergence-duality", quadratic(), { runs: 20 });
    expect(report).toMatchObject({ id: "divergence-duality", verdict: "holds", runs: 20, discarded: 0 });
    expect(report.worst).toBeLessThanOrEqual(report.tolerance);
    expect(report.tolerance).toBeLessThan(1e-8);
    expect(report.summary).toMatch(/evidence and not proof/);
    expect(check("divergence-duality", quadratic(), { runs: 20, seed: report.seed })).toEqual(
      JSON.parse(JSON.stringify(report)),
    );
  });

  test("finds every result by its id and by each of its labels", () => {
    const infeasible = burg({ bounds: [2, 3] });
    for (const { id, labels } of [...results, ...misprints])
      for (const name of [id, ...labels]) expect(check(name, infeasible, { runs: 1, seed }).id).toBe(id);
    expect(check("cv theorem 2", burg()).id).toBe("regret-bound");
  });

  test("holds pinned inputs fixed, with the sizes that they imply", () => {
    const seen = new Set();
    const F = { ...shannon(), value: (p) => seen.add(p.length) && shannon().value(p) };
    check("CV Lemma 4", F, { seed, runs: 10, pin: { N: 9 } });
    check("CV Lemma 4", F, { seed, runs: 10, pin: { q: [1, 2, 3] } });
    expect([...seen]).toEqual([9, 3]);
  });

  test("names the hypothesis that a subject does not meet", () => {
    expect(check("regret-bound", burg())).toMatchObject({
      verdict: "not-applicable",
      runs: 0,
      reason: expect.stringMatching(/worst-case loss is finite/),
    });
    expect(check("price-stability", tsallis(3), { pin: { N: 3 } }).reason).toMatch(
      /stability constant is finite/,
    );
    expect(check("doubling-trick", learner({ entropy: shannon(), experts: 2, rate: 1 })).verdict).toBe(
      "not-applicable",
    );
    expect(check("FR Thm 3", logSumExp).reason).toMatch(/needs an entropy/);
  });

  test("with ignoreHypotheses, shows on a raw function that convexity is needed", () => {
    const options = { seed, runs: 10, ignoreHypotheses: true, pin: { N: 2 } };
    // Each of these needs convexity, and the seed determines which fails first.
    expect(check("proper-scoring", (p) => -dot(p, p), options).counterexample.claim).toMatch(
      /r·s\(p\) ≤|D_F\(r, p\) > 0|C\(s\(p\)\) = 0|the prices at s\(p\)/,
    );
    expect(check("proper-scoring", (p) => dot(p, p), options).verdict).not.toBe("fails");
    expect(check("CV Lemma 4", (p) => dot(p, p), options).verdict).toBe("inconclusive");
    expect(check("FR Thm 3", (p) => -dot(p, p), options).reason).toMatch(/same optimizer/);
  });

  test("is inconclusive within the subject's own error, and fails beyond it", () => {
    const noisy = { ...shannon(), conjugate: (q) => (1 + 1e-9) * logSumExp(q) };
    expect(check("CV Lemma 4", noisy, { seed, accuracy: 1e-8 })).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringMatching(/own numerical error/),
    });
    expect(check("CV Lemma 4", noisy, { seed, accuracy: 1e-11 }).verdict).toBe("fails");
  });

  test("is inconclusive for an infinite bound", () => {
    expect(check("regret-bound", burg(), { seed, runs: 2, ignoreHypotheses: true })).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringMatching(/infinite bound/),
    });
  });

  test("counts one case when every input is pinned", () => {
    expect(check("CV Lemma 4", shannon(), { pin: { q: [1, 2], rival: [1, 0] } }).summary).toMatch(
      /holds on 1 case,/,
    );
  });

  test("distinguishes a rejected parameter from a bug in the factory", () => {
    const [options, id] = [{ seed, runs: 20, parameter: [0.5, 2] }, "CV Lemma 4"];
    expect(check(id, (alpha) => tsallis(1 - alpha), options).summary).toMatch(/holds.*\d+ discarded/);
    const createBuggy = (alpha) => (alpha < 1 ? tsallis(alpha) : alpha.entropy());
    expect(check(id, createBuggy, options).summary).toMatch(/fails at parameter = 2: it threw/);
  });

  test("treats a function that returns a vector as a scoring rule", () => {
    expect(check("proper-scoring", (p) => p.map(Math.log), { seed, runs: 5 }).verdict).toBe("holds");
    expect(check("proper-scoring", (p) => p, { seed }).verdict).toBe("fails");
  });

  test("is inconclusive when too few cases are usable", () => {
    const throwNotConverged = () => {
      throw new GefError("not-converged", "Too hard.");
    };
    expect(check("CV Lemma 4", { ...shannon(), argmax: throwNotConverged }, { runs: 10 })).toMatchObject({
      verdict: "inconclusive",
      runs: 0,
      discarded: 50,
    });
  });

  test("tolerates discards in a short run", () => {
    const members = family({ entropy: shannon(), outcomes: reals(), statistic: (x) => [x, x * x] });
    expect(check("FR Thm 1", members, { seed: 2, runs: 3 }).verdict).toBe("holds");
  });

  test("certifies a general convex entropy, though it has only one optimizer", () => {
    const F = convex({ value: (p) => dot(p, p) + p[0] * p[1], size: 3 });
    expect(check("CV Lemma 4", F, { seed, runs: 5 }).verdict).not.toBe("fails");
    expect(
      check(
        "CV Lemma 4",
        { ...F, conjugate: (q) => (1 + 1e-6) * F.conjugate(q) },
        { seed, runs: 5, pin: { q: [1, 0, 2] } },
      ).verdict,
    ).toBe("fails");
  });

  test.each([21, 40, 91])("reaches a bound that only two outcomes attain, from seed %i", (seed) => {
    expect(check("CV Lemma 2", quadratic(), { seed }).tightness.ratio).toBeCloseTo(1, 6);
  });

  test("reports how tight a bound is", () => {
    expect(check("CV Lemma 2", quadratic(), { seed }).tightness.ratio).toBeCloseTo(1, 6);
    // On two outcomes the Jacobian sum peaks at 2·(1/2)^1.5, against a κ of 1.
    expect(check("price-stability", tsallis(0.5), { seed, pin: { N: 2 } }).tightness.ratio).toBeCloseTo(
      Math.SQRT1_2,
      3,
    );
  });

  test.each([
    [() => check("CV Thm 9", shannon()), /names no result/],
    [() => check("Theorem 2", shannon()), /use "CV Thm 2" or "FR Thm 2"/],
    [() => check("valid-cost", { value: sumEntries }), /convex\(\{ value/],
    [() => check("valid-cost", { ...learner({ entropy: shannon(), experts: 2 }) }), /Object.assign/],
    [() => check("valid-cost", 3), /subject is 3/],
    [() => check("valid-cost"), /subject is undefined/],
    [() => check("valid-cost", shannon), /call it/],
    [() => check("valid-cost", shannon(), { run: 3 }), /no option "run"/],
    [() => check("valid-cost", shannon(), { runs: 0 }), /runs is 0/],
    [() => check("valid-cost", shannon(), { seed: 0.5 }), /seed is 0.5/],
    [() => check("valid-cost", shannon(), { pin: { theta: [1] } }), /pin has "theta"/],
    [() => check("valid-cost", shannon(), { pin: { q: [1, Number.NaN] } }), /pin.q\[1\] is NaN/],
    [() => check("valid-cost", shannon(), { pin: { N: 3, q: [1, 2] } }), /pin.q implies N = 2, but .* N = 3/],
    [
      () => check("valid-cost", shannon({ measure: [1, 2] }), { pin: { N: 3 } }),
      /pin.N implies N = 3, but .* N = 2/,
    ],
    [() => check("pythagorean", shannon(), { pin: { p: [1, 1] } }), /pin.p sums to 2/],
    [() => check("regret-bound", shannon(), { pin: { losses: [[2, 0]] } }), /pin.losses contains 2/],
    [() => check("valid-cost", shannon(), { parameter: [1] }), /must be a function/],
    [() => check("valid-cost", tsallis, { parameter: [-1] }), /Pass a parameter/],
  ])("throws for bad input (%#)", (call, message) => {
    expect(call).toThrow(
      expect.objectContaining({ code: "bad-input", message: expect.stringMatching(message) }),
    );
  });
});

test("checkAll reports its progress", () => {
  const events = [];
  const reports = checkAll(burg(), { seed, runs: 10, onProgress: (event) => events.push(event) });
  expect(reports.map(({ id }) => id)).toEqual(results.map(({ id }) => id));
  expect(events[0]).toEqual({ id: results[0].id, runs: 10, done: 0, total: results.length });
  expect(events.flatMap(({ report }) => report ?? [])).toEqual(reports);
  expect(events.at(-1).done).toBe(results.length);
});

describe("the misprints", () => {
  const reports = checkMisprints({ seed });

  test.each(reports)("$id is refuted, in round numbers that replay", ({ id, verdict, counterexample }) => {
    expect([verdict, counterexample?.error]).toEqual(["fails", undefined]);
    const { p, ...inputs } = counterexample.inputs;
    for (const x of Object.values(inputs).flat(2)) expect(Number(x.toPrecision(2))).toBe(x);
    expect(check(id, undefined, { pin: counterexample.inputs, runs: 1 }).counterexample).toEqual(
      counterexample,
    );
  });

  test("those of the quadratic entropy are confirmed in rationals", () => {
    const confirmed = reports
      .filter(({ subject }) => subject === "quadratic")
      .map(({ counterexample }) => counterexample.exact?.confirmed);
    expect(new Set(confirmed)).toEqual(new Set([true]));
  });

  test.each([
    ["printed-plain-gradient", { statistic: [[1], [0]], theta: [3], other: [0] }, "1/2", "1"],
    ["printed-lemma-1", { losses: [[1, 0]], rate: 1 }, "1/2", "1/4"],
    ["dropped-slack", { q: [0, 0], next: [3, 0] }, "-5/2", "-3/2"],
    ["plain-pythagorean", { statistic: [[-1], [0], [1]], p: [0.5, 0, 0.5], other: [4] }, "5/6", "1/2"],
  ])("%s has the expected exact sides", (id, pin, left, right) => {
    expect(check(id, quadratic(), { pin }).counterexample.exact).toEqual({ left, right, confirmed: true });
  });

  test.each([
    "printed-plain-gradient",
    "dropped-slack",
    "plain-pythagorean",
    "projected-descent",
    "theta-round-trip",
    "printed-strict-convexity",
  ])("%s holds for shannon's entropy", (id) =>
    expect(check(id, shannon(), { seed, runs: id.includes("convexity") ? 1 : 20 }).verdict).toBe("holds"),
  );

  test("a sum of exponentials is shrunk to two outcomes and no shares", () => {
    const { inputs } = check("valid-cost", (q) => sumEntries(q.map(Math.exp)), { seed }).counterexample;
    expect(inputs).toEqual({ q: [0, 0], d: [0, 0], t: 0 });
  });
});

test("the manual's tables are those of the registries; `pnpm test -u` writes them", async () => {
  const path = fileURLToPath(new URL("../../../docs/theorems.md", import.meta.url));
  const formatRow = ({ id, labels, statement, routes, correction = "", inputs }) => {
    const name = labels.length > 0 ? `\`${id}\`<br>${labels.join(", ")}` : `\`${id}\``;
    const names = Object.keys(inputs).map((input) => `\`${input}\``);
    const cells = [name, statement, routes.join("; "), correction, names.join(", ")];
    return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  };
  const lists = [RESULTS, MISPRINTS];
  const page = readFileSync(path, "utf8").replace(
    /(^\| id and labels .*\n.*\n)(?:\|.*\n)*/gm,
    (_, head) => head + lists.shift().map(formatRow).join(""),
  );
  expect(lists).toEqual([]);
  await expect(page).toMatchFileSnapshot(path);
});
