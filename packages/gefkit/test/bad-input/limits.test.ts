import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { duality, family, isProper, market, quadratic, scoringRule, shannon, tsallis } from "gefkit";
import { conjecture, equal, oneOf } from "gefkit/theorems";
import { beforeAll, describe, expect, test } from "vitest";

describe("in a process of its own", () => {
  let report: { errors: { name: string; result: string; megabytes: number }[]; loop: { megabytes: number } };
  beforeAll(() => {
    const scriptPath = fileURLToPath(new URL("oversized-calls.ts", import.meta.url));
    report = JSON.parse(execFileSync(process.execPath, [scriptPath], { timeout: 100_000 }).toString());
  }, 120_000);

  test("past a limit, every entry point throws too-large before any large allocation", () => {
    expect(report.errors.length).toBeGreaterThan(40);
    expect(report.errors.filter(({ result, megabytes }) => result !== "too-large" || megabytes > 40)).toEqual(
      [],
    );
  });

  test("families built in one synchronous loop release their memory", () => {
    expect(report.loop.megabytes).toBeLessThan(400);
  });
});

test("oneOf takes a list too long to spread into arguments", () => {
  const inputs = { x: oneOf(Array.from({ length: 300_000 }, (_, i) => i)) };
  expect(conjecture({ inputs, claim: ({ x }) => equal(x, x) }, { runs: 2, seed: 1 }).verdict).toBe("holds");
});

test("worstCaseLoss pools equal rows wherever they stand, with −0 as 0", () => {
  // The payoff 0 is shared by 2 outcomes of 1000 and is the rarest vertex, so the loss is log 500.
  const payoff = Array.from({ length: 1000 }, (_, i) => [i === 0 ? -0 : i === 999 ? 0 : 1 + (i % 7)]);
  expect(market({ entropy: shannon(), payoff }).worstCaseLoss()).toBeCloseTo(Math.log(500), 12);
});

test("a scale and a measure whose product overflows throw, and give no NaN", () => {
  const vast = tsallis(0.5, { scale: 1e300, measure: [1e150, 1e150, 2e150] });
  const slight = tsallis(3, { measure: [1e-150, 1e-150, 2e-150] });
  expect(() => vast.worstCaseLoss()).toThrow(/overflow/);
  expect(() =>
    duality(
      family({
        entropy: vast,
        statistic: [
          [0, 0],
          [1, 0],
          [0, 1],
        ],
      }),
      [1, -1],
      [0, 1],
    ),
  ).toThrow(/overflow/);
  // Σ (p³ − r³ − 3r²(p − r))/(6ν²) is representable, although u³ is not.
  expect(slight.divergence([0.2, 0.3, 0.5], [0.5, 0.25, 0.25]) / 2.09375e298).toBeCloseTo(1, 13);
});

test("a label is found though another holds itself, and the infinities are told apart", () => {
  const loop: unknown[] = [];
  loop.push(loop);
  const member = family({ entropy: quadratic(), outcomes: [loop, [Infinity], [-Infinity]] }).at([0, 0, 9]);
  expect([loop, [Infinity], [-Infinity]].map((label) => member.probability(label))).toEqual([0, 0, 1]);
});

test.each([2, 3])("isProper gives no yes to a rule that is mostly NaN, on %i outcomes", (size) => {
  const rule = scoringRule({ scores: (p) => p.map((mass) => Math.log(mass - 0.5)) });
  const verdictOf = () => {
    try {
      return isProper(rule, { size }).verdict;
    } catch (error) {
      return (error as { code: string }).code;
    }
  };
  expect(["fails", "bad-input"]).toContain(verdictOf());
});
