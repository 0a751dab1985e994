import { createEntropy, createGrid, splitRows, type Workload } from "../workload.ts";

const rows = createGrid(
  ["shannon", "quadratic", "tsallis0.5", "tsallis1.3", "tsallis1.5", "burg", "spherical"],
  [[10], [1e3]],
);

export const trade: Workload = {
  module: "online",
  kind: "trade",
  title: "200 dense trades in a complete market on n outcomes, with a ledger",
  rows,
  prepareRun(gefkit, inputs, name: string, outcomes: number) {
    const entropy = createEntropy(gefkit, name);
    const bundles = splitRows(inputs.bundles, outcomes);
    return () => {
      const market = gefkit.market({ entropy, outcomes });
      return bundles.map((bundle) => market.trade(bundle).cost);
    };
  },
};

export const tableTrade: Workload = {
  module: "online",
  kind: "table_trade",
  title: "200 trades in an incomplete market on an n × k table, with a ledger",
  rows: createGrid(
    ["shannon", "quadratic", "burg"],
    [
      [30, 3],
      [3e3, 8],
    ],
  ),
  prepareRun(gefkit, inputs, name: string, rows: number, columns: number) {
    const options = { entropy: createEntropy(gefkit, name), payoff: { data: inputs.table, rows, columns } };
    const bundles = splitRows(inputs.bundles, columns);
    return () => {
      const market = gefkit.market(options);
      return bundles.map((bundle) => market.trade(bundle).cost);
    };
  },
};

export const sparseTrade: Workload = {
  module: "online",
  kind: "sparse_trade",
  title: "opening an LMSR on n outcomes, then 10,000 one-security trades",
  rows: [[1e2], [1e4], [1e6]],
  prepareRun(gefkit, { picks, amounts }, outcomes: number) {
    const bundles = Array.from(picks, (pick, t) => ({ [pick]: amounts[t] }));
    return () => {
      const market = gefkit.market({ entropy: gefkit.shannon(), outcomes });
      return bundles.map((bundle) => market.trade(bundle).cost);
    };
  },
};

export const rounds: Workload = {
  module: "online",
  kind: "rounds",
  title: "200 rounds of a learner with n experts",
  rows,
  prepareRun(gefkit, inputs, name: string, experts: number) {
    const entropy = createEntropy(gefkit, name);
    const losses = splitRows(inputs.losses, experts);
    return () => {
      const learner = gefkit.learner({ entropy, experts, rate: 0.1 });
      for (const loss of losses) {
        learner.weights();
        learner.observe(loss);
      }
      return [...learner.weights(), learner.regret()];
    };
  },
};
