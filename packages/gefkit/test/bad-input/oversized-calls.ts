// Run as a child process: passes an oversized input to every entry point, and prints each error code and the memory used.

import * as exact from "@gefkit/exact";
import * as g from "@gefkit/gefkit";

const { outcomes: MAX_OUTCOMES, items, columns } = g.limits;
const entropy = g.shannon();
/** Claims a length that it does not have. */
const createFakeList = (length: number) => ({ length }) as never;
const createVirtualTable = (rows: number, width: number) => ({ rows, columns: width, get: () => 0 });
const createUniform = (size: number) => new Float64Array(size).fill(1 / size);
const wide = createUniform(20_000);
const coin = g.family({ entropy, statistic: [[0], [1]] });
const lmsr = g.market({ entropy, outcomes: 2 });
const hedge = g.learner({ entropy, experts: 2 });
const createSubsetFamily = (count: number) => g.family({ entropy, outcomes: g.subsets(count) });

const oversizedCalls: Record<string, () => unknown> = {
  "a count of outcomes": () => g.family({ entropy, outcomes: MAX_OUTCOMES + 1 }),
  labels: () => g.family({ entropy, outcomes: createFakeList(items + 1) }),
  rows: () => g.family({ entropy, statistic: createVirtualTable(MAX_OUTCOMES + 1, 1) }),
  columns: () => g.family({ entropy, statistic: createVirtualTable(2, columns + 1) }),
  cells: () => g.family({ entropy, statistic: createVirtualTable(MAX_OUTCOMES, 6) }),
  "cells of a function": () =>
    g.family({ entropy, outcomes: MAX_OUTCOMES, statistic: () => createUniform(6) }),
  "cells of a list": () => g.family({ entropy, statistic: { length: MAX_OUTCOMES, 0: createUniform(6) } }),
  "a function's columns": () => g.family({ entropy, outcomes: 2, statistic: () => wide }),
  "columns on a line": () => g.family({ entropy, outcomes: g.reals(), statistic: () => wide }),
  securities: () => g.market({ cost: () => 0, dimension: MAX_OUTCOMES + 1 }),
  scores: () => entropy.argmax(createFakeList(MAX_OUTCOMES + 1)),
  measure: () => g.shannon({ measure: createFakeList(MAX_OUTCOMES + 1) }),
  observations: () => coin.fitOutcomes(createFakeList(MAX_OUTCOMES + 1)),
  "an entropy's size": () => entropy.worstCaseLoss(MAX_OUTCOMES + 1),
  "a general entropy": () => g.convex({ value: () => 0 }).argmax(wide),
  Hessian: () => entropy.hessian(wide),
  "spherical Hessian": () => g.spherical().hessian(wide),
  "conjugate Hessian": () => entropy.conjugateHessian(wide),
  "a family's Hessian": () => g.family({ entropy, outcomes: wide.length }).hessian({}),
  "Hessian of subsets": () => createSubsetFamily(columns + 1).hessian({}),
  mahalanobis: () => g.mahalanobis(createVirtualTable(wide.length, wide.length)),
  sample: () => coin.at([0]).sample(items + 1),
  "sample on a line": () => g.gaussian().sample(items + 1),
  "sample of subsets": () => createSubsetFamily(100).at({}).sample(1e6),
  "count of subsets": () => createSubsetFamily(2).at({}).countDistribution([1e9, 1]),
  subsets: () => g.subsets(1e6 + 1),
  rankings: () => g.rankings(201),
  oracle: () => g.oracleSpace({ dimension: columns + 1, maximize: () => [] }),
  listing: () => g.rankings(12).list(),
  reduction: () => g.market({ family: createSubsetFamily(40) }).reduce(),
  experts: () => g.learner({ entropy, experts: MAX_OUTCOMES + 1 }),
  "experts' names": () => g.learner({ entropy, experts: createFakeList(items + 1) }),
  play: () => hedge.play(g.heaviestExpert(), 1e9),
  run: () => hedge.run(createFakeList(MAX_OUTCOMES)),
  "run of a table": () => hedge.run(createVirtualTable(MAX_OUTCOMES, 2)),
  forecasts: () =>
    g
      .aggregatingAlgorithm({ experts: 2 })
      .runForecasts(createFakeList(MAX_OUTCOMES), createFakeList(MAX_OUTCOMES)),
  traders: () => g.simulate(lmsr, createFakeList(MAX_OUTCOMES + 1)),
  rounds: () => g.simulate(lmsr, [], { rounds: items + 1 }),
  runs: () => g.isProper(g.logScore(), { runs: items + 1 }),
  "a rule's size": () => g.isProper(g.logScore(), { size: MAX_OUTCOMES + 1 }),
  "exact outcomes": () => exact.family({ entropy: exact.quadratic(), outcomes: 1e6 }),
  "exact table": () => exact.family({ entropy: exact.quadratic(), statistic: createVirtualTable(1e7, 10) }),
  "exact row": () =>
    exact.family({ entropy: exact.quadratic(), statistic: [{ length: MAX_OUTCOMES, 0: 1 }] }),
  breakpoints: () => g.reals({ breakpoints: wide }),
  "exact digits": () => exact.rational("1e999999999"),
};

function getErrorCode(call: () => unknown): string {
  try {
    call();
    return "answered";
  } catch (error) {
    return error instanceof g.GefError ? error.code : String(error);
  }
}

const getPeakMegabytes = () => process.resourceUsage().maxRSS / 1024;

function measureMemory(work: () => unknown) {
  const before = getPeakMegabytes();
  return { result: work(), megabytes: getPeakMegabytes() - before };
}

const errors = Object.entries(oversizedCalls).map(([name, call]) => ({
  name,
  ...measureMemory(() => getErrorCode(call)),
}));

// More families than Node allows WebAssembly memories, and then 800 MB of tables.
const loop = measureMemory(() => {
  for (let i = 0; i < 20_000; i++) g.family({ entropy, statistic: [[0], [i]] }).at([1]);
  const statistic = { data: createUniform(1e6), rows: 1e4, columns: 100 };
  for (let i = 0; i < 100; i++) g.family({ entropy, statistic });
});

console.log(JSON.stringify({ errors: errors, loop }));
