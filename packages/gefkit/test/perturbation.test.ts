import { expect, test } from "vitest";
import { runPerturbationCase } from "./stress/perturbation-cases.ts";
import { tolerances } from "./stress/run.ts";

/** Past the first seeds: a linear piece of f under a measure that spans 1e8, 1e10 and 1e22. */
const seeds = [...Array(80).keys(), 805, 861, 888];

test.each(seeds)(
  "fit is unchanged by a few ulps in F, the measure, the mean or the table (seed %i)",
  (seed) => {
    const { input, locations, momentError, massChange } = runPerturbationCase(seed);
    expect(locations).toEqual(locations.map(() => input.location));
    expect(momentError).toBeLessThanOrEqual(tolerances.moments);
    expect(massChange).toBeLessThanOrEqual(tolerances.fit);
  },
);
