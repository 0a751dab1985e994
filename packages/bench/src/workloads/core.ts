import { createEntropy, createGrid, type Workload } from "../workload.ts";

export const argmax: Workload = {
  module: "core",
  kind: "argmax",
  title: "argmax of n normal scores",
  rows: createGrid(
    ["shannon", "quadratic", "tsallis0.5", "tsallis1.3", "tsallis1.5", "burg"],
    [[10], [1e3], [1e6]],
  ),
  prepareRun(gefkit, { q }, name: string) {
    const entropy = createEntropy(gefkit, name);
    return () => entropy.argmax(q);
  },
};

export const fit: Workload = {
  module: "core",
  kind: "fit",
  title: "fit, from a raw n × k table to the distribution",
  // biome-ignore format: one list of sizes
  rows: createGrid(["shannon", "quadratic", "tsallis1.5", "burg"], [[6, 1], [1e3, 5], [1e5, 20], [1e6, 20], [2e4, 200]]),
  prepareRun(gefkit, { table, target }, name: string, rows: number, columns: number) {
    const entropy = createEntropy(gefkit, name);
    return () =>
      gefkit.family({ entropy, statistic: { data: table, rows, columns } }).fit(target).distribution;
  },
};
