// A market on tomorrow's weather in Seattle: 1,461 past days are the outcomes, but only four bets are sold.
import { readFileSync } from "node:fs";
import { duality, market, quadratic, shannon } from "gefkit";
import Papa from "papaparse";

type Day = { date: string; precipitation: number; temp_max: number; temp_min: number; wind: number };

const csv = readFileSync(
  new URL("../data/seattle-weather.csv", import.meta.resolve("vega-datasets")),
  "utf8",
);
const days = Papa.parse<Day>(csv, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;

const payoff = (day: Day) => ({
  rain: day.precipitation > 0,
  heat: day.temp_max >= 25,
  frost: day.temp_min < 0,
  wind: day.wind / 10, // pays 0.10 for each m/s
});
const belief = { rain: 0.8, heat: 0.02, frost: 0.03, wind: 0.45 };

const show = (label: string, numbers: ArrayLike<number>, digits = 4) =>
  console.log(
    `  ${label.padEnd(22)}${Array.from(numbers, (x) => x.toFixed(digits).padStart(digits + 6)).join("")}`,
  );

// Shannon's entropy is steep: every day keeps some probability. The quadratic one is sparse.
for (const entropy of [shannon({ scale: 100 }), quadratic({ scale: 50_000 })]) {
  const weather = market({ entropy, outcomes: days, payoff });
  const { complete, lift } = weather.reduce(); // one security for each day
  const opening = weather.shares();

  console.log(`\n${entropy.name.padEnd(24)}${weather.securities?.map((name) => name.padStart(10)).join("")}`);
  show("opening prices", weather.prices());
  weather.trade({ heat: 50 }, { trader: "ann" });
  show("ann buys 50 heat", weather.prices());
  weather.moveTo({ mean: belief }, { trader: "bob" });
  show("bob trades to a belief", weather.prices());

  const p = weather.distribution();
  const ranked = days.map((day, i) => ({ ...day, mass: p[i] })).sort((a, b) => b.mass - a.mass);
  console.log(`\n  The prices imply ${p.filter((mass) => mass > 0).length} possible days. The likeliest:`);
  for (const { date, precipitation, temp_max, wind, mass } of ranked.slice(0, 3))
    console.log(`    ${date}  p = ${mass.toFixed(4)}  (${precipitation} mm, ${temp_max} °C, ${wind} m/s)`);

  console.log(`\n${"4 securities".padStart(40)}${"1461 securities".padStart(16)}`);
  for (const { trader, bundle, cost } of weather.ledger())
    show(`${trader} pays`, [cost, complete.trade(lift(bundle), { trader }).cost], 10);
  const day = ranked[0].date;
  const outcome = days.findIndex(({ date }) => date === day);
  show(
    `bob wins on ${day}`,
    [weather, complete].map((m) => m.settle(outcome).profits.bob),
    10,
  );

  const { primal, dual } = duality(weather.family, opening, weather.shares());
  console.log(`\n${"D_F".padStart(40)}${"D_C".padStart(16)}`);
  show("from opening to now", [primal, dual], 10);
}
