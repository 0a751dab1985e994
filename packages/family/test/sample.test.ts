import { expect, test } from "vitest";
import { resampleByImportance } from "../src/fit/sample.ts";

test("resampleByImportance preserves the total of small weights interleaved with large ones", () => {
  const weights = Float64Array.from({ length: 200_000 }, (_, i) => (i % 2 === 0 ? 0.9 : 1e-9));
  resampleByImportance(weights, 1, 0.03);
  const light = weights.reduce((total, weight, i) => total + (i % 2) * weight, 0);
  expect(light / 1e-4).toBeCloseTo(1, 1);
});
