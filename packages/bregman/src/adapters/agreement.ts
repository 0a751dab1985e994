/** Two families that are built alike agree to this relative difference, whatever the order of their sums. */
const AGREEMENT_TOLERANCE = 1e-10;

/** Whether each pair of entries agrees, relative to the smaller of the two or to `floor`. */
export function areVectorsClose(first: ArrayLike<number>, second: ArrayLike<number>, floor = 0): boolean {
  return Array.from(first).every((x, i) => {
    const magnitude = Math.max(Math.min(Math.abs(x), Math.abs(second[i])), floor);
    return x === second[i] || Math.abs(x - second[i]) <= AGREEMENT_TOLERANCE * magnitude;
  });
}
