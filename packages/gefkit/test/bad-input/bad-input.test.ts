// CI tries a slice of the mutated calls, which SEED moves. `BAD_INPUT=all` tries every one, in a few minutes.
import * as gefkit from "gefkit";
import * as exact from "gefkit/exact";
import * as plot from "gefkit/plot";
import * as theorems from "gefkit/theorems";
import { describe, expect, test } from "vitest";
import { defineCalls } from "./call.ts";
import { findFaults, generateCases } from "./runner.ts";
import { validCalls } from "./table.ts";

const STRIDE = process.env.BAD_INPUT === "all" ? 1 : 97;
const OFFSET = Number(process.env.SEED ?? 0);

/** Cases that have found a fault, and so are in every slice. */
const REGRESSION_CASES = [
  /^gefkit.(tsallis|spherical), .*(0|scale) = 5e-324/,
  /^gefkit.separable, .*domain\[1\] = 1e-300/,
  /^gefkit.(convex, .*coefficients\[2\]|replicate, .*) = 1.7e\+308/,
  /^gefkit.(family on a line|bregman.*|costOfRisk), .* returns (NaN|symbol|fake length) from call [02]/,
  /^(gefkit|theorems).*(runs|rounds|N) = 1099511627776/,
  /^spherical.divergence with a subgradient, .* = 1.7e\+308/,
  /^(finite.statistic|member with objects.probability), .* = circular/,
  /^theorems.(check of a cost, .* returns text from call 0|equal, .*size = text)/,
  /^theorems.check over a parameter, .*parameter = fake length/,
  /^plot.plotRegret, .*height = (NaN|2n|1e\+300)/,
];

/** Even their valid calls take a good part of a second, and their options are read as `check`'s are. */
const SLOW = /^theorems.check(All|Misprints)/;
const selectedCalls = validCalls.filter(({ name }) => STRIDE === 1 || !SLOW.test(name));

describe("a mutated call throws GefError and changes nothing, or returns no NaN", () => {
  test.each(selectedCalls.map((call, c) => [call.name, call, c] as const))(
    "%s",
    (name, call, c) => {
      const cases = generateCases(call).filter(
        ({ description: how }, i) =>
          (i + c + OFFSET) % STRIDE === 0 ||
          REGRESSION_CASES.some((pattern) => pattern.test(`${name}, ${how}`)),
      );
      expect(findFaults(call, cases)).toEqual([]);
    },
    600_000,
  );
});

describe("the table of valid calls", () => {
  const getMethodName = (name: string) => name.slice(name.indexOf(".") + 1).split(" ")[0];

  test("has every exported function but the errors", () => {
    const listed = new Set(validCalls.map(({ name }) => name.split(" ")[0]));
    const exported = Object.entries({ gefkit, exact, theorems, plot }).flatMap(([entry, module]) =>
      Object.entries(module).flatMap(([name, value]) =>
        typeof value === "function" ? `${entry}.${name}` : [],
      ),
    );
    expect(exported.filter((name) => !listed.has(name))).toEqual(["gefkit.GefError", "exact.OutsideHull"]);
  });

  /** Hidden from users by `protected` or `@internal`, which leave no trace at run time. */
  const INTERNAL = new Set(
    `constructor toString validateTheta createFamily restrictToFace under family
    computeWeights validateLosses getWeightsView accumulateLosses onRoundEnd startEpoch copyStateFrom recordPath
    playRound writeShares`.split(/\s+/),
  );

  /** Each method as `Class.method`, under the class that defines it. */
  function listMethods(value: unknown): string[] {
    if (typeof value !== "object" || value === null || value === Object.prototype) return [];
    if (Symbol.iterator in value || "outerHTML" in value || "toFraction" in value || "mmul" in value)
      return [];
    const own = Object.entries(Object.getOwnPropertyDescriptors(value))
      .filter(([key, field]) => typeof field.value === "function" && !INTERNAL.has(key))
      .map(([key]) => `${value.constructor?.name}.${key}`);
    return [...own, ...listMethods(Object.getPrototypeOf(value))];
  }

  test("has every method of what its calls return", () => {
    const listed = new Set(
      validCalls.flatMap(({ name, subject }) =>
        listMethods(subject()).filter((method) => method.endsWith(`.${getMethodName(name)}`)),
      ),
    );
    const returned = validCalls
      .filter(({ name }) => !/^(theorems|plot)/.test(name))
      .flatMap((call) => [call.run(call.subject(), call.inputs)].flat().flatMap(listMethods));
    expect([...new Set(returned)].filter((method) => !listed.has(method))).toEqual([]);
  });
});

test("the runner detects a raw error, a NaN, a change and a hang", () => {
  const createFaultySubject = () => ({
    total: 0,
    root: (x: number[]) => Math.sqrt(x[0]),
    add(x: number) {
      this.total++;
      gefkit.tsallis(x);
    },
    wait(x: number) {
      for (let left = x; left !== 0; left--);
    },
  });
  const table = { root: [[4]], add: [2], wait: [2] };
  const faults = defineCalls("careless", createFaultySubject, table, { state: ({ total }) => total }).flatMap(
    (call) =>
      findFaults(
        call,
        generateCases(call)
          .filter(({ description: how }) => / = (NaN|null)$/.test(how))
          .slice(0, call.name.endsWith("wait") ? 1 : 2),
        250,
      ),
  );
  for (const kind of ["TypeError", "gives NaN", "but changed", "hangs"])
    expect(faults.join()).toContain(kind);
});
