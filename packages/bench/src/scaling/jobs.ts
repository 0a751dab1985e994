import type { Library } from "../workload.ts";

export interface Job {
  readonly title: string;
  /** What `size` counts. The job also runs at ten times that. */
  readonly unit: "outcomes" | "trades" | "rounds";
  readonly size: number;
  prepareRun(gefkit: Library, size: number): () => unknown;
}

function drawVector(length: number): Float64Array {
  const x = new Float64Array(length);
  for (let i = 0; i < length; i++) x[i] = Math.random();
  return x;
}

const drawTable = (rows: number) => ({ data: drawVector(4 * rows), rows, columns: 4 });
const MEAN = [0.55, 0.45, 0.5, 0.6];
const THETA = [1, -1, 0.5, 2];

const createJobFactory =
  (unit: Job["unit"], size: number) =>
  (title: string, prepareRun: Job["prepareRun"]): Job => ({ title, unit, size, prepareRun });
const [outcomes, trades, rounds] = [
  createJobFactory("outcomes", 1e6),
  createJobFactory("trades", 1e5),
  createJobFactory("rounds", 1e5),
];

function openTableMarket(gefkit: Library, rows: number, entropy = gefkit.shannon()) {
  return gefkit.market({ entropy, payoff: drawTable(rows), shares: THETA });
}

/** A market after `count` trades, a tenth as many traders making them. */
function openTradedMarket({ market, shannon }: Library, count: number) {
  const lmsr = market({ entropy: shannon({ scale: 100 }), outcomes: 50 });
  for (let t = 0; t < count; t++) lmsr.trade({ [t % 50]: Math.random() }, { trader: `t${t % (count / 10)}` });
  return lmsr;
}

function prepareLearnerRun(
  createLearner: (gefkit: Library) => { run(losses: ReturnType<typeof drawTable>): unknown },
): Job["prepareRun"] {
  return (gefkit, count) => {
    const losses = drawTable(count);
    return () => createLearner(gefkit).run(losses);
  };
}

export const jobs: readonly Job[] = [
  outcomes("for reference, a plain copy of a vector", (_, n) => {
    const vector = drawVector(n);
    return () => vector.slice();
  }),
  outcomes("argmax, tsallis 3, nearly equal scores", ({ tsallis }, n) => {
    const q = drawVector(n).map((x) => x / n ** 2);
    return () => tsallis(3).argmax(q);
  }),
  outcomes("conjugate and divergence, burg with a measure", ({ burg }, n) => {
    const [entropy, q, d] = [burg({ measure: drawVector(n) }), drawVector(n), drawVector(n)];
    return () => [entropy.conjugate(q), entropy.conjugateDivergence(q, d)];
  }),
  outcomes("argmax, own separable entropy", ({ separable }, n) => {
    const q = drawVector(n);
    return () => separable({ f: (u) => u * Math.log(u) + u * u }).argmax(q);
  }),
  outcomes("fit, shannon", ({ family, shannon }, n) => {
    const statistic = drawTable(n);
    return () => family({ entropy: shannon(), statistic }).fit(MEAN);
  }),
  outcomes("fit, spherical", ({ family, spherical }, n) => {
    const statistic = drawTable(n);
    return () => family({ entropy: spherical(), statistic }).fit(MEAN);
  }),
  outcomes("fit on a face", ({ family, shannon }, n) => {
    const statistic = drawTable(n);
    for (let i = 0; i < n; i += 2) statistic.data[4 * i] = 1;
    return () => family({ entropy: shannon(), statistic }).fit(MEAN.with(0, 1));
  }),
  outcomes("sample as many draws", ({ family, shannon }, n) => {
    const member = family({ entropy: shannon(), statistic: drawTable(n) }).at(THETA);
    return () => member.sample(n, { seed: 1 });
  }),
  outcomes("limit order, quadratic", (gefkit, n) => {
    const market = openTableMarket(gefkit, n, gefkit.quadratic({ scale: n }));
    return () => market.copy().buy(0, { price: 0.8 });
  }),
  outcomes("worst-case loss", (gefkit, n) => {
    const market = openTableMarket(gefkit, n);
    return () => market.worstCaseLoss();
  }),
  outcomes("arbitrage bounds and replication", (gefkit, n) => {
    const [market, claim] = [openTableMarket(gefkit, n), drawVector(n)];
    return () => [gefkit.arbitrageBounds(market, claim), gefkit.replicate(market, claim)];
  }),
  outcomes("a score for every outcome", ({ scoringRule, spherical }, n) => {
    const p = spherical().argmax(drawVector(n).map((x) => x / n));
    return () => scoringRule(spherical()).scores(p);
  }),
  trades("dense trades, quadratic", ({ market, quadratic }, count) => {
    const bundles = Array.from({ length: 100 }, () => drawVector(10));
    return () => {
      const open = market({ entropy: quadratic({ scale: 100 }), outcomes: 10 });
      for (let t = 0; t < count; t++) open.trade(bundles[t % 100]);
    };
  }),
  trades(
    "sparse trades by many traders, then settlement",
    (gefkit, count) => () => openTradedMarket(gefkit, count).settle(0),
  ),
  trades("ledger and replay", (gefkit, count) => {
    const lmsr = openTradedMarket(gefkit, count);
    return () => openTradedMarket(gefkit, 0).replay(lmsr.ledger());
  }),
  rounds(
    "learner, doubling",
    prepareLearnerRun(({ learner, shannon }) => learner({ entropy: shannon(), experts: 4 })),
  ),
  rounds(
    "perturbed leader",
    prepareLearnerRun(({ perturbedLeader }) => perturbedLeader({ experts: 4, rate: 0.1, seed: 1 })),
  ),
  rounds("simulated traders", (gefkit, count) => () => {
    const traders = [0.3, 0.7].map((p) =>
      gefkit.riskNeutralTrader({ name: `${p}`, belief: { distribution: [p, 1 - p] } }),
    );
    return gefkit.simulate(gefkit.market({ entropy: gefkit.shannon(), outcomes: 2 }), traders, {
      rounds: count,
      seed: 1,
    });
  }),
];
