// One valid call, at least, of every public function and method.
import { isValidConfiguration, listBuiltInsWithAlphas } from "@gefkit/entropy";
import * as g from "gefkit";
import * as exact from "gefkit/exact";
import * as plot from "gefkit/plot";
import * as theorems from "gefkit/theorems";
import { createFamilyOn, spaces } from "../../../family/test/spaces.ts";
import { type Call, defineCalls, defineNullaryCalls } from "./call.ts";

type V = Float64Array;
const [p, r, q, d] = [
  [0.2, 0.3, 0.5],
  [0.5, 0.25, 0.25],
  [1, -0.5, 0.25],
  [0.5, 1, -1],
];
const [theta, other, mean] = [
  [0.3, -0.2],
  [-0.1, -0.4],
  [0.3, 0.4],
];
const [outcomes, names, table] = [
  ["a", "b", "c"],
  ["x", "y"],
  [
    [0, 0],
    [1, 0],
    [0, 1],
  ],
];
const [entropy, sparse, seed] = [g.shannon(), g.quadratic(), { seed: 1 }];
const shape = { scale: 2, measure: [1, 1, 2], bounds: [0, 0.9] };
const sampling = { runs: 3, seed: 1 };
const squares = (x: V) => x.reduce((total, entry) => total + entry * entry, 0);
const twice = (x: V) => x.map((entry) => 2 * entry);
const lmsr = (x: g.Vector) => entropy.conjugate(x);
const cost = ([x, y]: V) => lmsr([0, x, y]);
const moments = (x: number) => [x, x * x];
const best = (scores: V) => Array.from(scores, (score) => score > 0);

const finite = (F = entropy) => g.family({ entropy: F, outcomes, statistic: table, columns: names });
const normal = () => g.family({ entropy, outcomes: g.reals(), statistic: moments });
const counts = () => g.family({ entropy, outcomes: g.naturals(), statistic: (x) => [x] });
const sets = (F = entropy) => g.family({ entropy: F, outcomes: g.subsets(names) });
const traded = <M extends g.Market>(m: M) => m.trade(theta, { trader: "ann" }) && m;
const open = (F = entropy) => traded(g.market({ entropy: F, outcomes, payoff: table, securities: names }));
const onLine = () => g.market({ family: normal(), shares: theta });
const [fam, mkt, rule] = [finite(), open(), g.brierScore()];
const trader = { name: "ann", belief: { distribution: p } };
const experts = { experts: outcomes, range: [0, 1] };
const labels = /outcomes\[/;

const library = (table: Parameters<typeof defineCalls>[2], use?: (result: never) => unknown, free?: RegExp) =>
  defineCalls("gefkit", () => g, table, { use, unconstrained: free });

const builtIn = listBuiltInsWithAlphas([1.5, 0.5])
  .filter(({ name }, i, all) => all[i - 1]?.name !== name)
  .map(({ alpha, ...entry }) => {
    const options = isValidConfiguration(entry, shape, alpha) ? shape : { scale: 2 };
    return { name: entry.name, inputs: alpha ? [alpha, options] : [options], F: entry.create({}, alpha) };
  });

const makers = [
  ...spaces.map(({ name, inputs, isInfinite }) =>
    library(
      { [`${name} of the registry`]: inputs },
      isInfinite ? undefined : (space) => createFamilyOn(space).at({ 0: 1 }),
    ),
  ),
  library(
    {
      ...Object.fromEntries(builtIn.map(({ name, inputs }) => [name, inputs])),
      "tsallis steep": [3],
      add: [entropy, sparse],
      tilt: [entropy, d],
      rescale: [sparse, 2],
      separable: [{ f: (u: number) => u ** 4, domain: [0, 1], name: "mine" }, { scale: 2 }],
      "separable in full": [{ f: Math.exp, derivative: Math.exp, secondDerivative: Math.exp, ...shape }],
      convex: [
        {
          value: squares,
          gradient: twice,
          size: 3,
          scale: 2,
          name: "mine",
          constraints: [{ coefficients: q, lower: -1, upper: 0.5 }],
        },
      ],
    },
    (F: g.Entropy) => [F.maximize(q), F.value(p), F.increment(q, d), F.worstCaseLoss(3)],
  ),
  library(
    {
      family: [{ entropy, outcomes, statistic: table, columns: names }],
      "family of a function": [
        { entropy: sparse, outcomes: 3, statistic: (i: number) => ({ x: i % 2, y: i >> 1 }) },
      ],
      "family of a flat table": [{ entropy, statistic: { data: table.flat(), rows: 3, columns: 2 } }],
      "family of a Matrix": [
        { entropy, statistic: { rows: 3, columns: 2, get: (i: number, j: number) => table[i][j] } },
      ],
      "family on a line": [{ entropy, outcomes: g.reals(), statistic: moments, columns: names }],
      "family of subsets": [{ entropy, outcomes: g.subsets(2) }],
      familyOf: [(v: V) => fam.generator(v), { entropy, statistic: table }],
    },
    (f: g.Family) => [f.at(theta), f.fit(mean)],
    /outcomes\[|statistic with an unknown/,
  ),
  library(
    {
      reals: [{ logDensity: (x: number) => -x * x, breakpoints: [0] }],
      interval: [0, 2, { density: (x: number) => 1 + x }],
      naturals: [{ weight: (x: number) => 0.5 ** x }],
    },
    (space: g.InfiniteSpace<number>) =>
      g.family({ entropy, outcomes: space, statistic: (x) => [x] }).at([-1]),
  ),
  library(
    {
      subsets: [names],
      choose: [3, 2],
      rankings: [names],
      oracleSpace: [{ securities: names, maximize: best }],
      "oracleSpace by count": [{ dimension: 2, maximize: best }],
    },
    (space: g.CombinatorialSpace<unknown>) => g.market({ entropy: sparse, outcomes: space }).quote({ 0: 1 }),
  ),
  library(
    {
      market: [{ entropy, outcomes, payoff: table, securities: names, shares: theta, ledger: true }],
      "market of a family": [{ family: fam, prices: mean, lossBudget: 10 }],
      "market of two outcomes": [{ entropy, outcomes: 2, lossBudget: 10, prices: [0.4, 0.6] }],
      "market of a cost": [{ cost, payoff: table, shares: theta }],
      "market of a cost alone": [{ cost: lmsr, gradient: (x: V) => entropy.argmax(x), dimension: 2 }],
      "market of a generator": [{ generator: squares, gradient: twice, payoff: table }],
    },
    (m: g.Market) => [m.trade(other), m.prices()],
    labels,
  ),
  library(
    {
      brierScore: [{ scale: 2 }],
      logScore: [{ scale: 2 }],
      sphericalScore: [{ scale: 2 }],
      scoringRule: [entropy, { offsets: q }],
      "scoringRule of one's own": [{ scores: (x: V) => x.map(Math.log), size: 3 }],
    },
    (made: g.ScoringRule) => [made.scores(p), made.expected(p, r), g.isProper(made, sampling)],
  ),
  library(
    {
      riskNeutralTrader: [trader],
      budgetLimitedTrader: [{ ...trader, budget: 1 }],
      exponentialUtilityTrader: [{ name: "bo", belief: { distribution: p }, riskAversion: 1 }],
    },
    (made: g.Trader) => made.propose(mkt),
  ),
  library(
    {
      learner: [{ entropy: sparse, ...experts, horizon: 10, tuning: "paper" }],
      "learner of a market": [{ market: g.market({ entropy, outcomes }), rate: 0.5 }],
      "learner of subsets": [{ entropy, outcomes: g.choose(3, 2), schedule: "doubling" }],
      weightedMajority: [{ experts: 3, schedule: "adaptive" }],
      followTheLeader: [experts],
      lazyGradientDescent: [{ ...experts, rate: 0.5 }],
      projectedGradientDescent: [{ ...experts, rate: 0.5 }],
      perturbedLeader: [{ ...experts, rate: 0.5, seed: 1 }],
      aggregatingAlgorithm: [{ entropy, ...experts }],
    },
    (made: g.Learner) => made.run([p, r]),
  ),
  library(
    {
      ...defineNullaryCalls("alternatingLosses heaviestExpert"),
      randomLosses: [seed],
      seesawLosses: [{ horizon: 4 }],
    },
    (adversary: g.Adversary) => g.followTheLeader({ experts: 2 }).play(adversary, 3),
  ),
  library(
    {
      bregman: [{ value: squares, gradient: twice }],
      "bregman without a gradient": [{ value: squares }],
      mahalanobis: [
        [
          [2, 1],
          [1, 2],
        ],
      ],
      generatorOf: [fam],
    },
    (D: g.Divergence) => D(mean, [0.2, 0.1]),
  ),
  library(
    {
      gaussian: [{ mean: 1, deviation: 2 }],
      exponential: [{ rate: 2 }],
      gamma: [{ shape: 2, rate: 2 }],
      beta: [{ alpha: 2, beta: 3 }],
      studentT: [{ degrees: 5, location: 1, scale: 2 }],
      truncatedParabola: [{ centre: 1, radius: 2 }],
      poisson: [{ rate: 2 }],
      geometric: [{ success: 0.3 }],
    },
    (member: g.InfiniteMember<number>) => [member.density(1), member.cdf(1)],
  ),
  library({ beats: ["a", "b"] }, (test: (order: string[]) => boolean) => test(outcomes)),
  library({ riskMeasure: [entropy], "riskMeasure of a cost": [lmsr] }, (risk: g.RiskMeasure) =>
    risk.value(theta),
  ),
  library({ costOfRisk: [(x: V) => -Math.min(...x)] }, (made: (x: number[]) => number) => made(q)),
];

/** An entropy is a plain object, whose methods a user may replace. */
const overriding = defineCalls(
  "override",
  () => ({ with: (own: object) => finite({ ...sparse, ...own }) }),
  {
    with: [{ argmax: sparse.argmax, conjugate: sparse.conjugate, value: sparse.value }],
  },
  {
    use: (f: g.Family) => [f.at(theta), f.fit(mean), f.divergence(theta, other)],
    unconstrained: /unknown key/,
  },
);

const functions = [
  library({ show: [fam] }, undefined, /./),
  library(
    {
      product: [g.reals(), g.naturals()],
      generalizedKL: [p, r],
      itakuraSaito: [p, r],
      squaredEuclidean: [q, d, [1, 2, -2]],
      isLegendre: [fam],
      isRegular: [fam],
      shareCumulant: [fam, finite(sparse)],
      project: [fam, p],
      duality: [fam, theta, other],
      relativeEntropy: [fam, p, theta],
      arbitrageBounds: [mkt, q],
      priceClaim: [mkt, (_: string, i: number) => i],
      replicate: [mkt, { a: 1 }],
      bidAsk: [mkt, theta],
      meanScore: [g.market({ entropy: sparse, outcomes }), p, outcomes[0]],
      scoringGap: [g.market({ entropy: sparse, outcomes }), q],
      findLmsrMeasure: [mkt, sampling],
      liftMarket: [mkt, sampling],
      reducesTo: [mkt, entropy, sampling],
      compareMarkets: [
        { entropies: [entropy, sparse], lossBudget: 10, outcomes: 3, belief: { distribution: p } },
      ],
      isProper: [rule, { size: 3, ...sampling }],
      isRegularRule: [rule, { size: 3, ...sampling }],
      scoringMarket: [{ rule, outcomes, prices: p }],
      simulate: [mkt, [{ name: "bo", propose: () => [0, 0] }], { seed: 1, rounds: 3, tolerance: 1e-6 }],
    },
    undefined,
    /outcomes\[|1\[0\] with an unknown/,
  ),
];

const entropies = {
  ...Object.fromEntries(builtIn.map(({ name, F }) => [name, F])),
  "bounded tsallis": g.tsallis(3, shape),
  separable: g.separable({ f: (u) => u ** 4 }),
  convex: g.convex({ value: squares, gradient: twice }),
  tilted: g.tilt(entropy, d),
  sum: g.add(entropy, sparse),
};
const ofEntropy = {
  value: [p],
  gradient: [p],
  conjugate: [q],
  argmax: [q],
  maximize: [q],
  divergence: [p, r],
};
const ofFamily = {
  at: [theta],
  cumulant: [{ 0: 0.3, 1: -1 }],
  mean: [theta],
  fit: [mean],
  generator: [mean],
  divergence: [theta, other],
};
const families: Record<string, [() => g.Family, unknown]> = {
  finite: [finite, "a"],
  sparse: [() => finite(sparse), "a"],
  normal: [normal, 0.5],
  subsets: [sets, ["x"]],
  "sparse subsets": [() => sets(sparse), ["x"]],
};
const markets: Record<string, [() => g.Market, unknown]> = {
  market: [open, "a"],
  "sparse market": [() => open(sparse), "a"],
  lmsr: [() => traded(g.market({ entropy, outcomes: names })), "x"],
  "cost market": [() => traded(g.market({ cost, payoff: table, securities: names })), 1],
  "subset market": [() => traded(g.market({ family: sets() })), ["x"]],
};
const learners = {
  learner: () => g.learner({ entropy, experts: 3 }),
  leader: () => g.followTheLeader(experts),
  projected: () => g.projectedGradientDescent(experts),
  perturbed: () => g.perturbedLeader({ ...experts, ...seed }),
  aggregating: () => g.aggregatingAlgorithm({ experts: 3 }),
};
const learnt = { state: (l: g.Learner) => [l.weights(), l.totals(), l.rounds(), l.regret()] };
const forecasts = [p, r, p];

const methods = [
  ...Object.entries(entropies).map(([kind, F]) =>
    defineCalls(kind, () => F, {
      ...ofEntropy,
      hessian: [p],
      conjugateHessian: [q],
      increment: [q, d],
      conjugateDivergence: [q, d],
      "divergence with a subgradient": [p, Array.from(F.argmax(r)), r],
      worstCaseLoss: [3],
      stability: [3],
      rows: [],
    }),
  ),
  ...Object.entries(families).map(([kind, [make, outcome]]) =>
    defineCalls(kind, make, {
      ...ofFamily,
      hessian: [theta],
      increment: [theta, other],
      statistic: [outcome],
      rows: [],
      fitOutcomes: [kind === "normal" ? q : [outcome, outcome]],
    }),
  ),
  defineCalls("finite", finite, { scores: [theta], "fit with slack": [mean, { slack: 0.01 }] }),
  defineCalls("normal", normal, { "fit with slack": [mean, { slack: [0.01, 0] }] }),
  defineCalls("subsets", sets, { listed: [] }),
  defineCalls("finite member", () => fam.at(theta), { probability: ["a"], sample: [2, seed], rows: [] }),
  defineCalls("member with objects", () => g.family({ entropy, outcomes: table }).at(q), {
    probability: [[1, 0]],
  }),
  ...Object.entries({
    "normal member": () => normal().at(theta),
    "counting member": () => counts().at([-1]),
  }).map(([kind, make]) =>
    defineCalls(kind, make, {
      density: [1],
      logDensity: [1],
      probability: [1],
      cdf: [1],
      quantile: [0.3],
      rows: [],
      sample: [2, seed],
    }),
  ),
  ...Object.entries({ subset: g.subsets(3), pair: g.choose(3, 2), ranking: g.rankings(2) }).flatMap(
    ([kind, space]) => {
      const ones = new Array(space.dimension).fill(1);
      return [
        defineCalls(`${kind} space`, () => space, { payoff: [[0, 1]], best: [ones], list: [] }),
        defineCalls(
          `${kind} member`,
          () => g.family({ entropy: kind === "ranking" ? sparse : entropy, outcomes: space }).at(ones),
          {
            probability: [[0, 1]],
            sample: [2, seed],
            mixture: [],
            rows: [],
            countDistribution: [ones],
          },
        ),
      ];
    },
  ),
  ...Object.entries(markets).map(([kind, [make, outcome]]) =>
    defineCalls(
      kind,
      make,
      {
        ...defineNullaryCalls("shares prices worstCaseLoss copy traders collected ledger rows openingShares"),
        ...(kind !== "cost market" && defineNullaryCalls("member distribution reduce")),
        price: ["x"],
        cost: [theta],
        quote: [other],
        trade: [other, { trader: "bo" }],
        "trade by name": [{ x: 1 }],
        buy: ["x", { quantity: 1, trader: "bo" }],
        "buy on a budget": [mean, { budget: 1 }],
        "buy up to a price": [0, { price: 0.7 }],
        limitOrder: [{ bundle: [1, 0], limit: 0.7, quantity: 5, trader: "bo" }],
        moveTo: [{ mean: [0.4, kind === "lmsr" ? 0.6 : 0.4] }],
        account: ["ann"],
        settle: [outcome],
        replay: [[{ trader: "bo", bundle: other }]],
      },
      {
        state: (m) => [m.shares(), m.prices(), m.collected(), m.traders()],
        unconstrained: /0\[0\] with an unknown/,
      },
    ),
  ),
  defineCalls(
    "line market",
    onLine,
    {
      quote: [[0.1, 0]],
      trade: [[0.1, 0]],
      buy: [0, { budget: 1 }],
      settle: [1],
      ...defineNullaryCalls("worstCaseLoss reduce"),
    },
    { state: (m) => m.shares() },
  ),
  defineCalls(
    "claims",
    () => {
      const { complete } = onLine().reduce();
      complete.trade(Math.tanh);
      return complete;
    },
    {
      price: [Math.tanh],
      quote: [Math.tanh],
      trade: [Math.tanh, { trader: "bo" }],
      settle: [1],
      ...defineNullaryCalls("cost distribution collected"),
    },
    { state: (m) => m.collected() },
  ),
  defineCalls("named member", () => g.gaussian(), { divergence: [[1], [2]] }),
  defineCalls("reduction", () => mkt.reduce(), { lift: [theta] }),
  defineCalls("rule", () => g.logScore(), { scores: [p], score: [p, 1], expected: [p, r] }),
  defineCalls(
    "scoring market",
    () => g.scoringMarket({ rule, outcomes }),
    {
      ...defineNullaryCalls("prices worstCaseLoss toMarket rows"),
      quote: [p],
      report: [p, { trader: "bo" }],
      settle: ["a"],
    },
    { state: (m) => m.prices() },
  ),
  defineCalls("risk", () => g.riskMeasure(entropy), { value: [q], scenario: [q], penalty: [p] }),
  defineCalls("divergence", () => g.generalizedKL, { value: [p], gradient: [p] }),
  defineCalls("trader", () => g.riskNeutralTrader(trader), { propose: [mkt] }),
  ...Object.entries(learners).map(([kind, make]) =>
    defineCalls<g.Learner>(
      kind,
      make,
      {
        ...defineNullaryCalls("rate restart weights rounds loss totals regret copy rows"),
        bound: [5],
        observe: [p],
        run: [[p, r]],
        play: [() => p, 4],
      },
      learnt,
    ),
  ),
  defineCalls("learner", learners.learner, defineNullaryCalls("constants market")),
  defineCalls("perturbed", learners.perturbed, defineNullaryCalls("constants probabilities")),
  defineCalls("projected", learners.projected, defineNullaryCalls("constants")),
  defineCalls(
    "aggregating",
    learners.aggregating,
    {
      mixLoss: [p],
      predict: [forecasts],
      update: [forecasts, 1],
      runForecasts: [
        [forecasts, forecasts],
        [0, 1],
      ],
      mixability: [],
    },
    learnt,
  ),
  defineCalls("path", () => learners.learner().run([p]), defineNullaryCalls("rows weightRows")),
];

const rationalF = exact.quadratic();
const rationalFamily = exact.family({ entropy: rationalF, statistic: table });
const rationals = [
  defineCalls(
    "exact",
    () => exact,
    {
      quadratic: [{ scale: "1/2", measure: [1, 1, 2] }],
      rational: ["1/3"],
      toNumber: [0.5],
      family: [{ entropy: rationalF, outcomes, statistic: table, columns: names }],
      "family of a function": [{ entropy: rationalF, outcomes: 3, statistic: moments }],
      market: [{ entropy: rationalF, outcomes, payoff: table, securities: names, shares: theta }],
      duality: [rationalFamily, theta, other],
      relativeEntropy: [rationalFamily, r, theta],
    },
    { unconstrained: labels },
  ),
  defineCalls("exact entropy", () => rationalF, {
    ...ofEntropy,
    value: [r],
    gradient: [r],
    divergence: [r, r, twice(Float64Array.from(r))],
  }),
  defineCalls("exact family", () => rationalFamily, { ...ofFamily, scores: [theta] }),
  defineCalls(
    "exact market",
    () => exact.market({ entropy: rationalF, payoff: table }),
    {
      ...defineNullaryCalls("shares prices distribution worstCaseLoss reduce"),
      quote: [theta],
      trade: [theta],
    },
    { state: (m) => m.shares() },
  ),
];

const search = { runs: 2, seed: 1 };
const inputs = { x: theorems.between(0, 1) };
const checks = [
  defineCalls(
    "theorems",
    () => theorems,
    {
      check: [
        "divergence-duality",
        sparse,
        { ...search, pin: { N: 3 }, accuracy: 1e-12, ignoreHypotheses: false, onProgress: () => {} },
      ],
      "check of a cost": ["valid-cost", { cost: lmsr, size: 2 }, search],
      "check over a parameter": [
        "proper-scoring",
        (alpha: number) => g.tsallis(alpha),
        { ...search, parameter: [1.5, 2] },
      ],
      checkAll: [rule, { runs: 1, seed: 1 }],
      checkMisprints: [{ runs: 1, seed: 1 }],
      conjecture: [
        { name: "mine", inputs, claim: ({ x }: { x: number }) => theorems.atMost(x, 2) },
        { runs: 4, seed: 1, pin: { x: 0.5 } },
      ],
      climb: [{ inputs, value: ({ x }: { x: number }) => x }, search],
    },
    { unconstrained: /returns NaN|parameter\[/ },
  ),
  // A NaN on either side is what a claim is there to report.
  defineCalls(
    "theorems",
    () => theorems,
    {
      atLeast: [2, 1, { size: 1 }],
      atMost: [1, 2, { error: 1e-9 }],
      equal: [1, 1, { size: 1, isEstimate: false }],
    },
    {
      unconstrained: /= NaN/,
      use: (claim: theorems.Claim) => theorems.conjecture({ inputs, claim: () => claim }, search),
    },
  ),
  defineCalls(
    "theorems",
    () => ({
      assume: (...given: [unknown, string]) =>
        theorems.conjecture(
          { inputs, claim: () => theorems.assume(...given) ?? theorems.equal(1, 1) },
          search,
        ),
    }),
    { assume: [true, "why"] },
  ),
  defineCalls(
    "theorems",
    () => theorems,
    {
      ...defineNullaryCalls("entropies losses rates statistics"),
      between: [0, 1, "N"],
      integers: [0, 5, "N"],
      oneOf: [outcomes],
      amounts: [{ reach: 2 }],
      parameters: [{ reach: 2 }],
      scores: [{ reach: 2 }],
      trades: [{ reach: 2 }],
      distributions: [{ positive: true }],
    },
    {
      use: (x: theorems.Generator) =>
        theorems.conjecture({ inputs: { x }, claim: () => theorems.equal(1, 1) }, search),
    },
  ),
];

const frame = { width: 300, x: { domain: [-1, 1] } };
const figures = defineCalls(
  "plot",
  () => plot,
  {
    plotCumulant: [fam, theta, other, frame],
    plotDensities: [{ normal: normal().at(theta) }, frame],
    plotDistributions: [{ member: fam.at(theta), p }, { width: 300 }],
    plotHull: [mkt, { securities: names }],
    plotPrices: [mkt, { securities: [0] }],
    plotRegret: [{ path: learners.learner().run([p, r]) }, { height: 200 }],
    plotSimplex: [{ line: g.family({ entropy, statistic: [[0], [1], [2]] }) }, { points: { p } }],
  },
  { unconstrained: /\.x with an unknown key/ },
);

export const validCalls: Call[] = [
  ...makers,
  overriding,
  ...functions,
  ...methods,
  ...rationals,
  ...checks,
  figures,
].flat();
