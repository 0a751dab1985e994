// pnpm sweep [SEEDS] [FIRST]: checkAll on each built-in entropy, over a range of seeds. Prints each failing or
// inconclusive report, then the counts.
import { isValidConfiguration, listBuiltInsWithAlphas } from "@gefkit/entropy";
import { checkAll } from "@gefkit/theorems";

// The lengths are coprime, so that successive seeds get new combinations.
const ALPHAS = [0.5, 1.5, 3, 0.05, 0.95, 1.3, 10];
const SCALES = [1, 1e-6, 7, 1e6, 0.3];
const DOMAINS = [{}, { measure: [1, 3, 0.5] }, { measure: [2, 0, 1, 0.01] }, { bounds: [0.05, 0.7] }];

const [count = 200, first = 0] = process.argv.slice(2).map(Number);
const counts = { holds: 0, fails: 0, inconclusive: 0, "not-applicable": 0 };
for (let seed = first; seed < first + count; seed++) {
  const [alpha, scale, domain] = [ALPHAS, SCALES, DOMAINS].map((list) => list[seed % list.length]);
  const options = { scale, ...domain };
  for (const entry of listBuiltInsWithAlphas([alpha])) {
    const entropy = entry.create(isValidConfiguration(entry, options, alpha) ? options : { scale }, alpha);
    for (const { verdict, summary } of checkAll(entropy, { seed })) {
      counts[verdict]++;
      if (verdict === "fails" || verdict === "inconclusive")
        console.log(entropy.name, JSON.stringify(options), summary);
    }
  }
  if ((seed - first) % 10 === 9) console.log(`${seed - first + 1} seeds`, JSON.stringify(counts));
}
console.log(counts, `${Math.round(process.cpuUsage().user / 1e6)} s of CPU`);
process.exitCode = counts.fails > 0 ? 1 : 0;
