export const seed = Number(process.env.SEED ?? 2014);

export const sumEntries = (x) => Array.from(x).reduce((a, b) => a + b, 0);
export const dot = (x, y) => sumEntries(Array.from(x, (entry, i) => entry * y[i]));
export const normalizeVector = (x) => x.map((entry) => entry / sumEntries(x));
export const logSumExp = (q) => Math.log(sumEntries(Array.from(q, Math.exp)));

/** The summaries of the reports whose verdict is one of `verdicts`. */
export const listSummaries = (reports, verdicts = ["fails", "inconclusive"]) =>
  reports.filter(({ verdict }) => verdicts.includes(verdict)).map(({ summary }) => summary);
