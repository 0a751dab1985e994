// Draws the figures in this folder. Run it with `pnpm figures`.
import { readFileSync, writeFileSync } from "node:fs";
import {
  alternatingLosses,
  burg,
  type Entropy,
  family,
  followTheLeader,
  learner,
  market,
  quadratic,
  reals,
  shannon,
  tsallis,
} from "@gefkit/gefkit";
import {
  plotCumulant,
  plotDensities,
  plotDistributions,
  plotHull,
  plotPrices,
  plotRegret,
  plotSimplex,
} from "@gefkit/plot";
import Papa from "papaparse";

function each<Thing>(entropies: Entropy[], make: (entropy: Entropy) => Thing): Record<string, Thing> {
  return Object.fromEntries(entropies.map((entropy) => [entropy.name, make(entropy)]));
}

const die = (entropy: Entropy) =>
  family({ entropy, outcomes: [1, 2, 3, 4, 5, 6], statistic: (face) => [face] });
const sign = (entropy: Entropy) =>
  family({ entropy, outcomes: ["cold", "mild", "hot"], statistic: [[-1], [0], [1]] });
const bell = (entropy: Entropy) =>
  family({ entropy, outcomes: reals(), statistic: (x) => [x, x * x] }).fit([0, 1]);

const csv = readFileSync(
  new URL("../data/seattle-weather.csv", import.meta.resolve("vega-datasets")),
  "utf8",
);
type Day = { date: string; temp_max: number; wind: number };
const days = Papa.parse<Day>(csv, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
const weather = market({
  entropy: shannon({ scale: 100 }),
  outcomes: days.filter(({ date }) => date.startsWith("2015")),
  payoff: (day) => ({ "high (°C)": day.temp_max, "wind (m/s)": day.wind }),
});
weather.replay(
  [
    [10, 0],
    [0, 60],
    [-25, 0],
    [0, -120],
    [30, 0],
  ].map((bundle) => ({ bundle })),
);

const race = market({ entropy: quadratic({ scale: 60 }), outcomes: ["ash", "birch", "cedar"] });
for (let t = 0; t < 24; t++)
  race.trade({
    [["ash", "birch", "ash", "cedar", "birch"][t % 5]]: 6 + (t % 4) * 2 + (t % 5 === 3 ? 0 : t / 3),
  });

const figures = {
  distributions: plotDistributions(
    each([shannon(), quadratic(), burg()], (entropy) => die(entropy).fit([5])),
    { x: { label: "face of a die whose mean is 5" } },
  ),
  densities: plotDensities(each([shannon(), quadratic(), tsallis(0.6)], bell), {
    x: { label: "x, with mean 0 and variance 1" },
  }),
  simplex: plotSimplex(each([shannon(), quadratic(), burg()], sign), {
    points: { "θ = 0": sign(shannon()).at([0]) },
  }),
  hull: plotHull(weather),
  cumulant: plotCumulant(die(shannon()), [1], [-0.5]),
  prices: plotPrices(race),
  regret: plotRegret({
    hedge: learner({ entropy: shannon(), experts: 2, horizon: 60 }).play(alternatingLosses(), 60),
    leader: followTheLeader({ experts: 2 }).play(alternatingLosses(), 60),
  }),
};

for (const [name, figure] of Object.entries(figures)) {
  // A hundredth of a pixel is enough, and keeps the files small.
  const svg = figure.outerHTML.replace(/ (d|cx|cy|transform)="[^"]*"/g, (attribute) =>
    attribute.replace(/(\.\d\d)\d+\b(?!e)/g, "$1"),
  );
  // The linter refuses Plot's second height, which is there for old Safari.
  writeFileSync(new URL(`${name}.svg`, import.meta.url), `${svg.replace("  height: intrinsic;\n", "")}\n`);
}
