// What every space of the registry promises. The combinatorial ones are also held to a listing, in their own tests.
import { test } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { createFamilyOn, spaces } from "./spaces.ts";

test.each(spaces)("on $name, the mean is the slope of the cumulant, and a fit finds it", ({ space }) => {
  const members = createFamilyOn(space);
  const theta = Array.from({ length: members.dimension }, (_, j) => 0.3 - 0.7 * (j % 2));
  const [mean, h] = [members.mean(theta), 1e-6];
  const moved = (j, step) => members.cumulant(theta.with(j, theta[j] + step));
  const slopes = theta.map((_, j) => (moved(j, h) - moved(j, -h)) / (2 * h));
  expectNear(mean, slopes, 1e-6, 1);
  expectNear(members.mean(members.fit(mean).theta), mean, 1e-9, 1);
});
