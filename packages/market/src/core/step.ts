import { type Axis, countNonzero, scaleVector, validateList, validateNumber } from "@gefkit/numerics";

/** [security, amount] pairs in the order of the securities, with no amount 0. */
export type SparseBundle = readonly (readonly [number, number])[];

/**
 * A validated bundle. Its form depends on its amounts alone, not on how it was written, so that equal bundles
 * cost the same to the last bit and a replay is exact.
 */
export type ValidatedBundle = Float64Array | SparseBundle;

/** The maximum number of entries in a sparse bundle. */
export const getSparseLimit = (size: number) => Math.max(1, size >> 3);

/** `getBuffer` saves an allocation, which is most of a small trade's time. The result may be that buffer. */
export function validateBundle(
  axis: Axis,
  name: string,
  bundle: unknown,
  getBuffer?: () => Float64Array,
): ValidatedBundle {
  const { size } = axis;
  if (!axis.isDense(bundle)) {
    const entries = mergeDuplicates(axis.validateEntries(name, bundle));
    return entries.length <= getSparseLimit(size) ? entries : toDenseBundle(entries, size);
  }
  validateList(name, bundle, size);
  const amounts = getBuffer ? getBuffer() : new Float64Array(size);
  let nonzeroCount = size > 32 && bundle instanceof Float64Array ? countNonzero(bundle) : Number.NaN;
  if (nonzeroCount >= 0) amounts.set(bundle as Float64Array);
  else {
    nonzeroCount = 0;
    for (let i = 0; i < size; i++) {
      const x = bundle[i];
      amounts[i] = typeof x === "number" && x - x === 0 ? x : validateNumber(`${name}[${i}]`, x);
      if (x !== 0) nonzeroCount++;
    }
  }
  return nonzeroCount > getSparseLimit(size) ? amounts : toSparseBundle(amounts);
}

/** One unit of an order: a bundle, or a security by name or index. */
export function validateUnit(axis: Axis, securityOrBundle: unknown): ValidatedBundle {
  const isSecurity = typeof securityOrBundle === "string" || typeof securityOrBundle === "number";
  return isSecurity
    ? [[axis.resolveIndex("security", securityOrBundle), 1]]
    : validateBundle(axis, "bundle", securityOrBundle);
}

/** A security may be given twice: by name and by index. */
function mergeDuplicates(entries: [number, number][]): SparseBundle {
  if (entries.length === 1 && entries[0][1] !== 0) return entries;
  entries.sort((a, b) => a[0] - b[0]);
  for (let s = 1; s < entries.length; s++) {
    if (entries[s][0] !== entries[s - 1][0]) continue;
    entries[s][1] += entries[s - 1][1];
    entries[s - 1][1] = 0;
  }
  return entries.filter((entry) => entry[1] !== 0);
}

function toSparseBundle(amounts: Float64Array): SparseBundle {
  const entries: [number, number][] = [];
  for (let i = 0; i < amounts.length; i++) if (amounts[i] !== 0) entries.push([i, amounts[i]]);
  return entries;
}

export function toDenseBundle(bundle: ValidatedBundle, size: number): Float64Array {
  if (bundle instanceof Float64Array) return bundle;
  const amounts = new Float64Array(size);
  for (const [i, amount] of bundle) amounts[i] = amount;
  return amounts;
}

/** `count` units of a bundle. */
export function scaleBundle(nonzeroCount: number, unit: ValidatedBundle): ValidatedBundle {
  if (nonzeroCount === 0) return [];
  return unit instanceof Float64Array
    ? scaleVector(nonzeroCount, unit)
    : unit.map(([i, amount]) => [i, nonzeroCount * amount]);
}
