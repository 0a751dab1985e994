import { GefError } from "../errors.ts";

/**
 * The largest inputs accepted. Beyond these, `too-large` is thrown before anything is allocated. `items` bounds
 * what is held as JavaScript values (labels, names, draws and plain rows), since heap exhaustion aborts the process.
 */
export const limits = Object.freeze({ outcomes: 5e7, cells: 2.5e8, columns: 2048, items: 1e7 });

export function assertWithinLimit(limit: keyof typeof limits, name: string, count: number): void {
  if (count <= limits[limit]) return;
  const unit = limit === "outcomes" ? "entries" : limit;
  throw new GefError("too-large", `${name} has ${count} ${unit}; use at most ${limits[limit]}.`);
}
