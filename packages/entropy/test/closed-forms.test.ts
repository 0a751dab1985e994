// Each closed form against the general search, which an inactive bound selects.
import * as fc from "fast-check";
import { describe, test } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { quadratic } from "../src/builtin/quadratic.ts";
import { shannon } from "../src/builtin/shannon.ts";
import { spherical } from "../src/builtin/spherical.ts";
import { tsallis } from "../src/builtin/tsallis.ts";
import { getEntropyOracle } from "../src/overrides.ts";

const createPowerArbitrary = (min, max) => fc.integer({ min, max }).map((power) => 10 ** power);
const createEntriesArbitrary = (n, min) =>
  fc
    .array(fc.integer({ min, max: 1e6 }), { minLength: n, maxLength: n, size: "max" })
    .map((x) => x.map((k) => k / 1e6));
const cases = fc.constantFrom(1, 2, 3, 10, 25, 257, 2051).chain((n) =>
  fc.record({
    scores: createEntriesArbitrary(n, -1e6),
    steps: createEntriesArbitrary(n, 0),
    scale: fc.constantFrom(1, 0.07, 3e5),
    spread: createPowerArbitrary(-4, 1),
    length: createPowerArbitrary(-20, 3),
    sign: fc.constantFrom(-1, 1),
  }),
);

describe.each([
  ["shannon", shannon],
  ["quadratic", quadratic],
  ["tsallis 1.5", (options) => tsallis(1.5, options)],
  ["spherical", ({ scale }) => spherical({ scale })],
])("%s", (_name, createEntropy) => {
  test("argmax and increment agree with the general search, at any size and length of step", () =>
    fc.assert(
      fc.property(cases, ({ scores, steps, scale, spread, length, sign }) => {
        const q = Float64Array.from(scores, (x) => x * spread * scale);
        const d = Float64Array.from(steps, (x) => x * length * scale * sign);
        const general = getEntropyOracle(createEntropy({ scale, bounds: [0, 2] })).maximize(q);
        expectNear(createEntropy({ scale }).argmax(q), general.distribution, 1e-14, 1);
        expectNear(createEntropy({ scale }).increment(q, d), general.increment(d), 1e-13, 0);
      }),
      { numRuns: 80 },
    ));
});

test("an outcome at its upper bound may have an arbitrarily higher score", () => {
  for (const lead of [100, 562, 623.1497744, 700, 1e4]) {
    const masses = shannon({ bounds: [0, 0.3] }).argmax([0, 0, lead, 0]);
    expectNear(masses, [0.7 / 3, 0.7 / 3, 0.3, 0.7 / 3], 1e-15);
  }
});
