import { expect, test } from "vitest";
import { runStressCases } from "./stress/run.ts";

test("a slice of the differential run has no wrong result and no convergence failure", () => {
  const failures = [];
  runStressCases(0, 300, (failure) => failures.push(failure));
  expect(failures).toEqual([]);
});

test.each([6745, 7045])(
  "a long step that leaves bounded masses unchanged has no divergence: seed %i",
  (seed) => {
    expect(runStressCases(seed, 1)).toMatchObject({ wrong: 0, notConverged: 0 });
  },
);
