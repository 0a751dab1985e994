import { createEntropy, type Workload } from "../workload.ts";

export const lineFit: Workload = {
  module: "infinite",
  kind: "line_fit",
  title: "fit of a mean and a variance on the real line, from the statistic to θ",
  rows: [["shannon"], ["quadratic"], ["tsallis0.5"]],
  prepareRun(gefkit, { target }, name: string) {
    const entropy = createEntropy(gefkit, name);
    const statistic = (x: number) => [x, x * x];
    return () => gefkit.family({ entropy, outcomes: gefkit.reals(), statistic }).fit(target).theta ?? [];
  },
};
