import { GefError } from "@gefkit/numerics";

/**
 * Input limits, above which `too-large` is thrown. `bits` bounds the length of an input numerator or denominator.
 * `work` bounds the estimated bit multiplications of one operation, and is checked before it starts.
 */
export const limits = Object.freeze({ outcomes: 10_000, columns: 64, bits: 2 ** 16, work: 4e13 });

export function assertWithinLimit(limit: "outcomes" | "columns" | "bits", name: string, count: number): void {
  if (count <= limits[limit]) return;
  const unit = limit === "outcomes" ? "entries" : limit;
  throw new GefError("too-large", `${name} has ${count} ${unit}; the exact limit is ${limits[limit]}.`);
}

export function assertWorkLimit(task: string, work: number): void {
  if (work <= limits.work) return;
  throw new GefError(
    "too-large",
    `${task} needs about ${work.toExponential(1)} bit operations, over limits.work = ${limits.work.toExponential()}; use fewer outcomes or columns, or round the inputs to short decimals.`,
  );
}
