// Five stocks as experts. Each month a learner spreads its money over them, and loses minus their returns.
import { readFileSync } from "node:fs";
import {
  aggregatingAlgorithm,
  followTheLeader,
  lazyGradientDescent,
  learner,
  perturbedLeader,
  projectedGradientDescent,
  tsallis,
  weightedMajority,
} from "gefkit";
import Papa from "papaparse";

interface Quote {
  symbol: string;
  date: string;
  price: number;
}

const file = new URL("../data/stocks.csv", import.meta.resolve("vega-datasets"));
const quotes = Papa.parse<Quote>(readFileSync(file, "utf8"), {
  header: true,
  dynamicTyping: true,
  skipEmptyLines: true,
}).data;

const experts = [...new Set(quotes.map(({ symbol }) => symbol))];
const byMonth = new Map<string, number[]>();
for (const { date, price } of quotes) byMonth.set(date, [...(byMonth.get(date) ?? []), price]);
// GOOG was listed in 2004: keep the months in which all five have a price.
const months = [...byMonth].filter(([, prices]) => prices.length === experts.length);
const growth = months.slice(1).map(([, prices], t) => prices.map((price, i) => price / months[t][1][i]));
const losses = growth.map((row) => row.map((factor) => 1 - factor));

// The range is a promise, made in advance: no stock gains more than 60% or falls more than 40% in a month.
const game = { experts, range: [-0.6, 0.4] };
const horizon = losses.length;
const learners = {
  "weighted majority": weightedMajority({ ...game, horizon }),
  "  the paper's tuning": weightedMajority({ ...game, horizon, tuning: "paper" }),
  "  doubling": weightedMajority(game),
  "  adaptive": weightedMajority({ ...game, schedule: "adaptive" }),
  "tsallis 1.5": learner({ ...game, horizon, entropy: tsallis(1.5) }),
  "lazy descent": lazyGradientDescent({ ...game, horizon }),
  "projected descent": projectedGradientDescent({ ...game, horizon }),
  "perturbed leader": perturbedLeader({ ...game, horizon, seed: 1 }),
  "follow the leader": followTheLeader(game),
};

const line = (name: string, cells: string[]) =>
  console.log(name.padEnd(22) + cells.map((cell) => cell.padStart(10)).join(""));

console.log(`${horizon} months from ${months[0][0]}, over ${experts.join(", ")}\n`);
line("learner", ["regret", "bound", "$1 became"]);
for (const [name, player] of Object.entries(learners)) {
  const wealth = player.run(losses).loss.reduce((money, loss) => money * (1 - loss), 1);
  line(
    name,
    [player.regret(), player.bound().value, wealth].map((x) => x.toFixed(2)),
  );
}

// With log returns as losses, Bayes' rule buys equal parts and holds them: within log 5 of the best stock.
const holder = aggregatingAlgorithm({ experts, range: [-1, 1] });
holder.run(growth.map((row) => row.map((factor) => -Math.log(factor))));
console.log("\nIn log wealth:");
line(
  "aggregating algorithm",
  [holder.regret(), holder.bound().value, Math.exp(-holder.loss())].map((x) => x.toFixed(2)),
);
