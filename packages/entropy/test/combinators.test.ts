import {
  add,
  burg,
  getEntropyOracle,
  quadratic,
  rescale,
  separable,
  shannon,
  spherical,
  tilt,
  tsallis,
} from "@gefkit/entropy";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createVectorArbitrary } from "./registry.ts";

const { abs, log } = Math;
const computeDistance = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Math.max(...Array.from(a, (x, i) => abs(x - b[i])));

describe("add", () => {
  test.each([shannon, quadratic, burg])(
    "of two scales of one entropy is their total scale (%#)",
    async (createEntropy) => {
      const [F, G] = [
        add(createEntropy({ scale: 0.5 }), createEntropy({ scale: 1.5 })),
        createEntropy({ scale: 2 }),
      ];
      await fc.assert(
        fc.property(
          createVectorArbitrary(4, 9),
          createVectorArbitrary(4, 1),
          fc.constantFrom(1, 1e-3, 1e-12),
          (q, step, size) => {
            const d = step.map((x) => x * size);
            expect(computeDistance(F.argmax(q), G.argmax(q))).toBeLessThan(1e-14);
            expect(F.conjugate(q)).toBeCloseTo(G.conjugate(q), 12);
            expect(abs(F.increment(q, d) - G.increment(q, d))).toBeLessThan(1e-13 * size);
            expect(abs(F.conjugateDivergence(q, d) - G.conjugateDivergence(q, d))).toBeLessThan(
              1e-13 * size ** 2,
            );
          },
        ),
      );
    },
  );

  test("of shannon under two priors is shannon under their geometric mean", () => {
    const F = add(shannon({ measure: [1, 4, 9] }), shannon({ measure: [4, 1, 1] }));
    expect(computeDistance(F.argmax([0, 0, 0]), [2 / 7, 2 / 7, 3 / 7])).toBeLessThan(1e-15);
  });

  test("gives a tiny mass to full relative accuracy", () => {
    const F = add(shannon(), quadratic({ scale: 50 }));
    // log p + 100 p is 100 at p = 1.
    expect(F.argmax([100, log(1e-200)])[1] / 1e-200).toBeCloseTo(1, 12);
    expect(getEntropyOracle(F).getShape(2).steep).toBe(true);
  });

  test("inverts its own gradient when one part is nearly flat", () => {
    const F = add(tsallis(10), quadratic({ scale: 1e-3 }));
    const p = [0.5, 0.3, 0.15, 0.05];
    expect(computeDistance(F.argmax(F.gradient(p)), p)).toBeLessThan(1e-14);
  });

  test("solves a sum that is not separable", () => {
    const [F, G] = [add(spherical(), spherical({ scale: 2 })), spherical({ scale: 3 })];
    const q = [1, 0.2, -4];
    expect(computeDistance(F.argmax(q), G.argmax(q))).toBeLessThan(1e-12);
    expect(F.conjugate(q)).toBeCloseTo(G.conjugate(q), 12);

    const p = [0.6, 0.3, 0.1];
    const scores = p.map((x) => log(x) + x / Math.hypot(...p));
    expect(computeDistance(add(shannon(), spherical()).argmax(scores), p)).toBeLessThan(1e-12);
    expect(add(shannon({ bounds: [0, 0.5] }), spherical()).argmax(scores)[0]).toBeCloseTo(0.5, 12);
  });

  test("keeps a part's kink", () => {
    const F = add(separable({ f: (u) => abs(u - 0.3) }), quadratic());
    expect(F.argmax([1, 0])[1]).toBe(0.3);
    expect(F.conjugateHessian([1, 0]).get(1, 1)).toBe(0);
  });

  test("intersects bounds and supports, and still counts f(0)", () => {
    const F = add(shannon({ bounds: [0.1, 1] }), quadratic({ bounds: [0, 0.5] }));
    expect(computeDistance(F.argmax([9, 0, -9]), [0.5, 0.4, 0.1])).toBeLessThan(1e-15);
    expect(getEntropyOracle(F).getShape(3).steep).toBe(false);
    const G = add(separable({ f: (u) => (u - 1) ** 2 }), quadratic({ measure: [1, 1, 0] }));
    expect(computeDistance(G.argmax([0, 0, 9]), [0.5, 0.5, 0])).toBeLessThan(1e-15);
    expect(G.conjugate([0, 0, 9])).toBeCloseTo(-2, 14);
  });

  test.each<[() => unknown, RegExp]>([
    [() => add(), /no entropies/],
    [() => add(shannon(), shannon as never), /Argument 2 of add is a function/],
    [() => add(shannon({ measure: [1, 1] }), tilt(burg(), [0, 0, 0])), /has 3 outcomes/],
    [() => add(shannon({ bounds: [0, 0.2] }), burg({ bounds: [0.3, 1] })), /no common mass/],
    [() => add(shannon({ measure: [1, 0] }), burg()), /outcome 1/],
    [() => add(shannon({ measure: [1, 0] }), shannon({ measure: [0, 1] })), /no common mass/],
  ])("throws on incompatible parts (%#)", (action, message) => {
    expect(action).toThrow(message);
  });
});

describe.each([shannon, quadratic, spherical])("tilt and rescale (%#)", (createEntropy) => {
  const p = [0.2, 0.3, 0.5];

  test("tilt(F, c) adds c·p and moves the scores by c", async () => {
    await fc.assert(
      fc.property(createVectorArbitrary(3), createVectorArbitrary(3), (c, q) => {
        const [F, G] = [createEntropy(), tilt(createEntropy(), c)];
        const moved = q.map((x, i) => x - c[i]);
        expect(G.value(p) - F.value(p)).toBeCloseTo(0.2 * c[0] + 0.3 * c[1] + 0.5 * c[2], 13);
        expect(computeDistance(G.argmax(G.gradient(p)), p)).toBeLessThan(1e-14);
        expect(G.conjugate(q)).toBeCloseTo(F.conjugate(moved), 13);
        expect(G.maximize(q).threshold).toBeCloseTo(F.maximize(moved).threshold, 13);
      }),
    );
  });

  test("rescale(F, b) is the scale option", () => {
    const [F, G] = [rescale(createEntropy({ scale: 2 }), 50), createEntropy({ scale: 100 })];
    const [q, d] = [
      [8e9, 8e9 + 30, 8e9 - 150],
      [10, 0, -1],
    ];
    expect(computeDistance(F.argmax(q), G.argmax(q))).toBeLessThan(1e-15);
    expect(F.increment(q, d)).toBeCloseTo(G.increment(q, d), 13);
    expect(computeDistance(F.maximize(q).multipliers, G.maximize(q).multipliers)).toBeLessThan(1e-12);
    expect(
      computeDistance(F.conjugateHessian(q).to1DArray(), G.conjugateHessian(q).to1DArray()),
    ).toBeLessThan(1e-16);
    expect(F.worstCaseLoss(3)).toBeCloseTo(G.worstCaseLoss(3), 12);
    expect(F.stability(3)).toEqual({ ...G.stability(3), value: expect.closeTo(G.stability(3).value, 15) });
  });
});

test("tilts and scales carry into a sum", () => {
  const F = add(rescale(tilt(shannon(), [0, log(3)]), 3), tilt(shannon(), [0, log(3)]));
  expect(computeDistance(F.argmax([0, 0]), [0.75, 0.25])).toBeLessThan(1e-15);
});

test("tilt and rescale throws on invalid arguments", () => {
  expect(() => tilt(shannon(), [0, Number.NaN])).toThrow(/c\[1\] is NaN/);
  expect(() => tilt(shannon({ measure: [1, 1] }), [0])).toThrow(/c has length 1/);
  expect(() => rescale(shannon(), 0)).toThrow(/b is 0/);
});

test("a separable sum inherits the least stability constant of its parts", () => {
  expect(add(shannon(), quadratic({ scale: 4 })).stability(3)).toEqual({ value: 0.5, kind: "bound" });
});
