// Weighted selection by quickselect, and the continuous knapsack problem that it solves, both in expected O(n).
import { CompensatedSum, clamp } from "@gefkit/numerics";

/**
 * Reorders the first `count` items, and returns the index at which their cumulative weight, by increasing key,
 * reaches `targetWeight`, or `count` if it never does. No earlier item has a larger key. Weights default to 1.
 */
export function selectByWeight(
  items: Int32Array,
  count: number,
  keys: Float64Array,
  weights: Float64Array | undefined,
  targetWeight: number,
): number {
  // The minimum key often suffices, so it is the first pivot.
  let pivot = Infinity;
  for (let t = 0; t < count; t++) if (keys[items[t]] < pivot) pivot = keys[items[t]];
  let prefixWeight = 0;
  let start = 0;
  for (let end = count, iteration = 1; start < end; iteration++) {
    const [equalStart, equalEnd] = partitionItems(items, start, end, keys, pivot);
    const total = new CompensatedSum(prefixWeight);
    for (let t = start; t < equalStart; t++) total.add(weights ? weights[items[t]] : 1);
    if (equalStart > start && total.value >= targetWeight) end = equalStart;
    else {
      for (let t = equalStart; t < equalEnd; t++) {
        total.add(weights ? weights[items[t]] : 1);
        if (total.value >= targetWeight) return t;
      }
      prefixWeight = total.value;
      start = equalEnd;
    }
    pivot = keys[items[start + Math.floor(computeHash(iteration) * (end - start))]];
  }
  return start;
}

/** Three-way partition by key. Returns the index range of the keys equal to `pivot`. */
function partitionItems(items: Int32Array, start: number, end: number, keys: Float64Array, pivot: number) {
  for (let t = start; t < end;) {
    const item = items[t];
    if (keys[item] < pivot) {
      items[t++] = items[start];
      items[start++] = item;
    } else if (keys[item] > pivot) {
      items[t] = items[--end];
      items[end] = item;
    } else t++;
  }
  return [start, end];
}

/** A deterministic pseudorandom number in [0, 1). */
export function computeHash(index: number): number {
  const mixed = Math.imul(index + 1, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

/**
 * Maximizes scores·z subject to 0 ≤ z ≤ capacities and Σz = mass. `threshold` is the multiplier of Σz = mass:
 * the score of the critical item, or 0 if every capacity is 0.
 */
export function solveContinuousKnapsack(scores: Float64Array, capacities: Float64Array, mass: number) {
  const keys = new Float64Array(scores.length);
  const items = new Int32Array(scores.length);
  let count = 0;
  for (let i = 0; i < scores.length; i++) {
    keys[i] = -scores[i];
    if (capacities[i] > 0) items[count++] = i;
  }
  const critical = Math.min(selectByWeight(items, count, keys, capacities, mass), count - 1);
  const z = keys.fill(0);
  const remaining = new CompensatedSum(mass);
  for (let t = 0; t <= critical; t++) {
    z[items[t]] = t < critical ? capacities[items[t]] : clamp(remaining.value, 0, capacities[items[t]]);
    remaining.add(-z[items[t]]);
  }
  return { z, threshold: count > 0 ? scores[items[critical]] : 0 };
}
