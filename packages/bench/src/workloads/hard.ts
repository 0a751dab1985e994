import { createEntropy, createGrid, type Workload } from "../workload.ts";

/** Every entropy with every shape and size. */
const createShapeGrid = (names: string[], shapes: string[], sizes: number[][]) =>
  sizes.flatMap((size) => shapes.flatMap((shape) => names.map((name) => [name, shape, ...size])));

export const hardArgmax: Workload = {
  module: "hard",
  kind: "hard_argmax",
  title: "argmax of sorted or nearly equal scores",
  rows: createShapeGrid(
    ["quadratic", "tsallis1.5", "tsallis3", "spherical"],
    ["sorted", "nearly equal"],
    [[1e3], [1e6]],
  ),
  prepareRun(gefkit, { q }, name: string) {
    const entropy = createEntropy(gefkit, name);
    return () => entropy.argmax(q);
  },
};

export const hardFit: Workload = {
  module: "hard",
  kind: "hard_fit",
  title: "fit of difficult tables and targets",
  rows: createShapeGrid(
    ["shannon", "quadratic"],
    ["sorted rows", "rare column", "dummies", "near boundary", "boundary"],
    [
      [500, 7],
      [2e5, 12],
    ],
  ),
  prepareRun(gefkit, { table, target }, name: string, _shape: string, rows: number, columns: number) {
    const entropy = createEntropy(gefkit, name);
    return () =>
      gefkit.family({ entropy, statistic: { data: table, rows, columns } }).fit(target).distribution;
  },
};

export const infeasibleFit: Workload = {
  module: "hard",
  kind: "infeasible_fit",
  title: "rejecting a mean outside the convex hull, with its separating direction",
  rows: createGrid(
    ["shannon", "quadratic"],
    [
      [500, 7],
      [5e4, 12],
    ],
  ),
  prepareRun(gefkit, { table, target }, name: string, rows: number, columns: number) {
    const entropy = createEntropy(gefkit, name);
    return () => {
      try {
        gefkit.family({ entropy, statistic: { data: table, rows, columns } }).fit(target);
      } catch (error) {
        if (error instanceof gefkit.GefError && error.direction) return error.direction;
        throw error;
      }
      throw new Error("The mean was accepted.");
    };
  },
};

export const limitedFit: Workload = {
  module: "hard",
  kind: "limited_fit",
  title: "fit with bounds or slack",
  rows: createShapeGrid(
    ["shannon", "quadratic"],
    ["bounds", "slack"],
    [
      [500, 7],
      [2e5, 12],
    ],
  ),
  prepareRun(gefkit, { table, target, slack }, name: string, limit: string, rows: number, columns: number) {
    const entropy = createEntropy(
      gefkit,
      name,
      limit === "bounds" ? { bounds: [0.4 / rows, 1.7 / rows] } : {},
    );
    const statistic = { data: table, rows, columns };
    return () => gefkit.family({ entropy, statistic }).fit(target, { slack }).distribution;
  },
};
