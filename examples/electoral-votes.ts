// A market on which of 51 states a candidate wins: 2^51 outcomes, none of them listed.
import { market, quadratic, shannon, subsets } from "gefkit";

// Electoral votes as apportioned for 2012 to 2020. Maine and Nebraska are treated as winner-take-all.
// biome-ignore format: a table
const votes: Record<string, number> = {
  AK: 3, AL: 9, AR: 6, AZ: 11, CA: 55, CO: 9, CT: 7, DC: 3, DE: 3, FL: 29, GA: 16, HI: 4, IA: 6,
  ID: 4, IL: 20, IN: 11, KS: 6, KY: 8, LA: 8, MA: 11, MD: 10, ME: 4, MI: 16, MN: 10, MO: 10, MS: 6,
  MT: 3, NC: 15, ND: 3, NE: 5, NH: 4, NJ: 14, NM: 5, NV: 6, NY: 29, OH: 18, OK: 7, OR: 7, PA: 20,
  RI: 4, SC: 9, SD: 3, TN: 11, TX: 38, UT: 6, VA: 13, VT: 3, WA: 12, WI: 10, WV: 5, WY: 3,
};

// These prices are made up for illustration, and are nobody's forecast. Every other state is priced at 0.
const safe = "CA CT DC DE HI IL MA MD NJ NY OR RI VT WA".split(" ");
// biome-ignore format: a table
const contested: Record<string, number> = {
  AZ: 0.3, CO: 0.8, FL: 0.4, GA: 0.3, IA: 0.2, ME: 0.9, MI: 0.6, MN: 0.8, NC: 0.4, NH: 0.7, NM: 0.9,
  NV: 0.6, OH: 0.2, PA: 0.5, TX: 0.05, VA: 0.8, WI: 0.5,
};
const states = Object.keys(votes);
const prices = states.map((state) => contested[state] ?? Number(safe.includes(state)));
const outcomes = subsets(states);

const chance = (masses: Float64Array, from: number, to = 538) =>
  masses.subarray(from, to + 1).reduce((a, b) => a + b, 0);
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

// Under shannon the states are independent, and one that opens at exactly 0 or 1 stays there.
const lmsr = market({ entropy: shannon({ scale: 100 }), outcomes, prices });
const tally = lmsr.distribution().countDistribution(votes);
console.log(`shannon, on ${outcomes.size} outcomes`);
console.log(`  wins ${percent(chance(tally, 270))}, ties ${percent(tally[269])}`);
for (let from = 190; from < 370; from += 20) {
  const share = chance(tally, from, from + 19);
  console.log(`  ${from}–${from + 19} ${percent(share).padStart(6)} ${"█".repeat(Math.round(100 * share))}`);
}

const bundle = { MI: 100, PA: 100, WI: 100 };
const { cost } = lmsr.trade(bundle, { trader: "ann" });
const after = lmsr.distribution().countDistribution(votes);
console.log(
  `  ann pays ${cost.toFixed(2)} for 100 each of MI, PA and WI; wins ${percent(chance(after, 270))}`,
);
const won = [...safe, "CO", "ME", "MI", "MN", "NH", "NM", "NV", "PA", "VA", "WI"];
console.log(`  if all three are won, she gains ${lmsr.settle(won).profits.ann.toFixed(2)}`);
console.log(`  worst-case loss ${lmsr.worstCaseLoss()}: a state priced at 0 is free in any quantity`);

// The quadratic maker reaches 0 and 1 with finitely many shares, so every price can move and the loss is bounded.
const sparse = market({ entropy: quadratic({ scale: 100 }), outcomes, prices });
console.log(`quadratic\n  worst-case loss ${sparse.worstCaseLoss().toFixed(2)}`);
console.log(
  `  20 of WY cost ${sparse.quote({ WY: 20 }).toFixed(2)}, against ${lmsr.quote({ WY: 20 })} under shannon`,
);

// It fixes the prices alone. Many distributions have them, and a mixture of a few maps is one.
const mixture = sparse.distribution().mixture();
console.log(`  ${mixture.length} maps explain the prices; the heaviest are`);
for (const { outcome, weight } of mixture.slice(0, 3)) {
  const count = outcome.reduce((total, state) => total + votes[state], 0);
  console.log(
    `  ${percent(weight).padStart(6)} ${count} votes: ${outcome.filter((state) => state in contested)}`,
  );
}
