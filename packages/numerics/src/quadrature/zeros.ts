// Initialized with 0.5 so that V8 stores the elements as doubles.
const ZEROS = Array.from({ length: 512 }, () => 0.5).fill(0);

/** A plain array of doubles: at the size of a panel, several times cheaper to allocate than a typed array. */
export function createZeros(length: number): number[] {
  return length <= ZEROS.length ? ZEROS.slice(0, length) : new Array(length).fill(0);
}
