import { createEntropy, createGrid, type Workload } from "../workload.ts";

const sizes = [[10], [1e5]];

export const valueAndGradient: Workload = {
  module: "basic",
  kind: "value_and_gradient",
  title: "an entropy's value and gradient at a distribution",
  rows: createGrid(["shannon", "quadratic", "tsallis1.3"], sizes),
  prepareRun(gefkit, { p }, name: string) {
    const entropy = createEntropy(gefkit, name);
    return () => {
      const gradient = entropy.gradient(p);
      return [entropy.value(p), gradient[0], gradient[1], gradient[2], gradient[3], gradient[4]];
    };
  },
};

export const scores: Workload = {
  module: "basic",
  kind: "scores",
  title: "a proper rule's score on every outcome",
  rows: createGrid(["shannon", "quadratic", "spherical"], sizes),
  prepareRun(gefkit, { p }, name: string) {
    const rule = gefkit.scoringRule(createEntropy(gefkit, name));
    return () => rule.scores(p);
  },
};

export const sample: Workload = {
  module: "basic",
  kind: "sample",
  title: "n seeded draws from a member on n outcomes",
  rows: [[100], [1e5]],
  prepareRun({ family, shannon }, { q }, outcomes: number) {
    const member = family({ entropy: shannon(), outcomes }).at(q);
    return () => member.sample(outcomes, { seed: 1 });
  },
};

export const arbitrage: Workload = {
  module: "basic",
  kind: "arbitrage",
  title: "the no-arbitrage bounds of a claim, on an n × k table",
  // biome-ignore format: one list of sizes
  rows: [[30, 3], [1e4, 10]],
  prepareRun({ arbitrageBounds, market, shannon }, { table, claim }, rows: number, columns: number) {
    const lmsr = market({ entropy: shannon(), payoff: { data: table, rows, columns } });
    return () => {
      const { lower, upper } = arbitrageBounds(lmsr, claim);
      return [lower, upper];
    };
  },
};
