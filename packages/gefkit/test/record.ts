// Records the values and error codes of seeded calls, one line each, to compare two revisions of a refactoring.
// Usage: node record.ts > before.tsv; then, after the change, node record.ts before.tsv [relative tolerance]
import { readFileSync } from "node:fs";
import * as g from "@gefkit/gefkit";
import { checkAll } from "@gefkit/theorems";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";

const generator = mersenne(2027);
const drawUniform = (low = 0, high = 1) => low + (high - low) * uniformFloat64(generator);
const drawVector = (length, radius = 1) => Array.from({ length }, () => drawUniform(-radius, radius));
const computeSum = (values) => values.reduce((total, x) => total + x, 0);
const normalize = (weights) => weights.map((x) => x / computeSum(weights));
const drawDistribution = (length) => normalize(drawVector(length, 3).map(Math.exp));
const drawTable = (rows, columns) =>
  Array.from({ length: rows }, () => drawVector(columns, 3).map(Math.round));
const computeMean = (table, p) => table[0].map((_, j) => computeSum(table.map((row, i) => row[j] * p[i])));
const dot = (x, y) => computeSum(x.map((entry, i) => entry * y[i]));

const results = new Map();
/** The numbers, flags and verdicts in a result. Messages are left out, since their wording may change. */
function flatten(value) {
  if (typeof value === "string") return /^[a-z-]+$/.test(value) ? [value] : [];
  if (typeof value === "function" || value === undefined) return [];
  if (typeof value !== "object" || value === null) return [String(value)];
  return (Symbol.iterator in value ? [...value].slice(0, 50) : Object.values(value)).flatMap(flatten);
}
function recordCalls(subject, calls) {
  for (const [name, call] of Object.entries(calls)) {
    try {
      results.set(`${subject}: ${name}`, flatten(call()).join(" "));
    } catch (error) {
      results.set(`${subject}: ${name}`, `throws ${error.code ?? error.name}`);
    }
  }
}
const readMember = ({ theta, mean, cumulant, location, distribution }) => [
  theta,
  mean,
  cumulant,
  location,
  distribution,
];

const builtIns = {
  shannon: g.shannon(),
  quadratic: g.quadratic(),
  "tsallis 0.5": g.tsallis(0.5),
  "tsallis 1.5": g.tsallis(1.5),
  "tsallis 4": g.tsallis(4),
  burg: g.burg(),
};
const entropies = {
  ...builtIns,
  spherical: g.spherical(),
  bounded: g.shannon({ bounds: [1e-5, 0.6] }),
  sum: g.add(g.shannon(), g.quadratic()),
  xlogx: g.separable({ f: (u) => u * Math.log(u) }),
  quartic: g.separable({ f: (u) => u ** 4, derivative: (u) => 4 * u ** 3 }),
  "Cressie-Read": g.separable({ f: (u) => (u ** 3 - 1 - 3 * (u - 1)) / 6 }),
  Renyi: g.convex({ value: (p) => -2 * Math.log(computeSum(p.map(Math.sqrt))) }),
  kinked: g.convex({ value: (p) => dot(p, p) + Math.max(...p) }),
};

function recordMarket(subject, open, dimension, mean) {
  const [first, second] = [drawVector(dimension), drawVector(dimension, 0.3)];
  let market = null;
  const belief = { mean };
  recordCalls(subject, {
    trade() {
      market = open();
      return market.trade(first).cost;
    },
    prices: () => market.prices(),
    quote: () => [market.quote(second), market.quote(second.map((x) => x * 1e-9))],
    budget: () => market.copy().buy(0, { budget: 0.1 }),
    limitOrder: () => market.copy().limitOrder({ bundle: 0, limit: market.price(0) + 0.02, quantity: 3 }),
    moveTo: () => market.copy().moveTo(belief).cost,
    bidAsk: () => g.bidAsk(market, 0),
    worstCaseLoss: () => market.worstCaseLoss(),
    reduce: () => (({ complete, lift }) => complete.quote(lift(second)))(market.reduce()),
    trader: () => g.exponentialUtilityTrader({ name: "a", belief, riskAversion: 1 }).propose(market),
  });
}

for (const [name, entropy] of Object.entries(entropies)) {
  const isSeparable = !["spherical", "Renyi", "kinked"].includes(name);
  for (const [index, size] of [3, 4, 5, 8, ...(isSeparable ? [6, 40, 1500] : [])].entries()) {
    const subject = `${name} ${index}`;
    const [q, d, p, r] = [
      drawVector(size, 2),
      drawVector(size),
      drawDistribution(size),
      drawDistribution(size),
    ];
    recordCalls(subject, {
      maximize: () => entropy.maximize(q),
      step: () => [entropy.increment(q, d), entropy.conjugateDivergence(q, d)],
      divergence: () => [entropy.value(p), entropy.gradient(p), entropy.divergence(p, r)],
      hessian: () => size < 9 && entropy.conjugateHessian(q).to1DArray(),
      constants: () => size < 9 && [entropy.worstCaseLoss(size), entropy.stability(size)],
      scores: () => g.scoringRule(entropy).scores(p),
      learner: () => g.learner({ entropy, experts: size, rate: 0.5 }).run([p, r, p]).regret,
    });
    const [statistic, theta, other] = [drawTable(size, 2), drawVector(2), drawVector(2)];
    const family = g.family({ entropy, statistic });
    const mean = computeMean(statistic, p);
    const top = Math.max(...statistic.map(([x, y]) => x + y));
    const faceMean = computeMean(
      statistic,
      normalize(p.map((mass, i) => mass * Number(dot(statistic[i], [1, 1]) === top))),
    );
    recordCalls(subject, {
      at: () => readMember(family.at(theta)),
      duality: () => g.duality(family, theta, other),
      fit: () => readMember(family.fit(mean)),
      "fit with slack": () => readMember(family.fit(mean, { slack: 0.05 })),
      "fit on a face": () => readMember(family.fit(faceMean)),
      "fit near a face": () => readMember(family.fit(faceMean.map((x, j) => x + 1e-7 * (mean[j] - x)))),
      "fit outside": () => readMember(family.fit([4, 0])),
      project: () => readMember(g.project(family, r)),
    });
    if (size < 9 && (isSeparable || size < 5)) recordMarket(subject, () => g.market({ family }), 2, mean);
  }
}

const computeLogSumExp = (scores) => Math.log(computeSum(scores.map(Math.exp)));
for (let index = 0; index < 8; index++) {
  const payoff = [[0, 0], [4, 0], [0, 4], ...drawTable(index % 4, 2)];
  const [mean, p] = [computeMean(payoff, drawDistribution(payoff.length)), drawDistribution(3)];
  const definitions = {
    "smooth cost": { cost: (q) => computeLogSumExp(payoff.map((row) => dot(row, q))), payoff },
    "kinked cost": { cost: (q) => Math.max(...payoff.map((row, i) => dot(row, q) - i / 7)), payoff },
    generator: { generator: (v) => dot(v, v), payoff },
    "quartic generator": { generator: ([x, y]) => (x * x + y * y) ** 2 / 8 + x * x, payoff },
    "complete cost": { cost: computeLogSumExp, dimension: 3 },
  };
  for (const [name, options] of Object.entries(definitions)) {
    const subject = `${name} ${index}`;
    recordMarket(subject, () => g.market(options), options.dimension ?? 2, options.payoff ? mean : p);
    if (index > 1) continue;
    recordCalls(subject, {
      lift: () => g.liftMarket(g.market(options), { seed: 1, runs: 3 }).verdict,
      lmsr: () => g.findLmsrMeasure(g.market(options), { seed: 1, runs: 3 }).measure,
      constants: () => g.learner({ market: g.market(options), rate: 1 }).constants(),
    });
  }
  const divergence = g.bregman({ value: (x) => computeSum(x.map((entry) => entry ** 4 + Math.exp(entry))) });
  recordCalls(`bregman ${index}`, {
    far: () => divergence(p, [1, 2, 0]),
    near: () =>
      divergence(
        p,
        p.map((x) => x + 1e-6),
      ),
  });
}

const infiniteSpaces = {
  line: [g.reals(), (x) => [x, x * x], [0, -1]],
  interval: [g.interval(0, 1), (x) => [x, Math.max(x - 0.4, 0)], [0, 0]],
  "half line": [g.interval(0, Infinity, { density: (x) => Math.exp(-x) }), (x) => [x, x > 1], [-0.5, 0]],
  counts: [g.naturals(), (j) => [j, j === 0], [-1, 0]],
};
for (const [name, entropy] of Object.entries({
  ...builtIns,
  "tsallis 0.8": g.tsallis(0.8),
  sum: entropies.sum,
})) {
  for (const [space, [outcomes, statistic, centre]] of Object.entries(infiniteSpaces)) {
    for (let index = 0; index < 3; index++) {
      const [theta, other] = [0, 1].map(() => drawVector(2, 0.4).map((x, j) => x + centre[j]));
      const open = () => g.family({ entropy, outcomes, statistic });
      recordCalls(`${name} ${space} ${index}`, {
        at: () =>
          ((member) => [member.cumulant, member.mean, member.cdf(0.5), member.quantile(0.9)])(
            open().at(theta),
          ),
        hessian: () => open().hessian(theta).to1DArray(),
        duality: () => g.duality(open(), theta, other),
        fit: () => open().fit(open().mean(theta)).theta,
        budget: () => g.market({ family: open(), shares: theta }).buy(0, { budget: 0.1 }),
        worstCaseLoss: () => index === 0 && g.market({ family: open(), shares: theta }).worstCaseLoss(),
      });
    }
  }
}

for (const [name, entropy] of Object.entries({ shannon: builtIns.shannon, quadratic: builtIns.quadratic })) {
  const spaces = [g.subsets(5), g.choose(6, 2), g.choose(300, 40), g.rankings(3), g.rankings(5)];
  for (const [index, outcomes] of [...spaces, ...spaces, ...spaces].entries()) {
    const [subject, theta] = [`${name} combinatorial ${index}`, drawVector(outcomes.dimension)];
    const open = () => g.family({ entropy, outcomes });
    let mean = null;
    recordCalls(subject, {
      mean() {
        mean = open().mean(theta);
        return mean;
      },
      fit: () => open().fit(mean).cumulant,
      sample: () => open().at(theta).sample(2, { seed: 1 }),
    });
    recordMarket(subject, () => g.market({ family: open() }), outcomes.dimension, mean);
  }
  recordCalls(name, {
    checkAll: () => checkAll(entropy, { seed: 1, runs: 5 }).map(({ verdict }) => verdict),
  });
}

const [referencePath, tolerance = 0] = process.argv.slice(2);
if (referencePath === undefined) for (const entry of results) console.log(entry.join("\t"));
else {
  const lines = readFileSync(referencePath, "utf8").trimEnd().split("\n");
  const changes = lines.filter((line) => {
    const [name, recorded = ""] = line.split("\t");
    const [expected, actual] = [recorded, results.get(name)].map((text) => text.split(" "));
    const scale = Math.max(1, ...expected.map(Number).filter(Number.isFinite).map(Math.abs));
    const isClose = (text, i) => text === actual[i] || Math.abs(text - actual[i]) <= tolerance * scale;
    if (expected.length === actual.length && expected.every(isClose)) return false;
    console.log(
      `${name}\n  expected ${recorded.slice(0, 160)}\n  actual   ${results.get(name).slice(0, 160)}`,
    );
    return true;
  });
  console.log(`${changes.length} of ${lines.length} calls changed.`);
  process.exitCode = changes.length > 0 ? 1 : 0;
}
