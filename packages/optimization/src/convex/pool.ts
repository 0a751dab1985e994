// Bump allocation of short vectors. A typed array with its own buffer takes 0.4 µs to allocate and collect, and a
// small solve needs thousands; a view of a shared buffer takes a tenth of that. No entry is reused or freed.
import { addScaled } from "@gefkit/numerics";

const BLOCK_LENGTH = 4096;

/** An allocator of zero vectors. Copy one with `slice` before returning it to a user. */
export function createVectorPool(): (length: number) => Float64Array {
  let buffer = new ArrayBuffer(0);
  let used = BLOCK_LENGTH;
  return (length) => {
    if (length > BLOCK_LENGTH / 8) return new Float64Array(length);
    if (used + length >= BLOCK_LENGTH) [buffer, used] = [new ArrayBuffer(8 * BLOCK_LENGTH), 0];
    used += length;
    return new Float64Array(buffer, 8 * (used - length), length);
  };
}

export const allocateZeros = createVectorPool();

export function copyPooled(x: Float64Array): Float64Array {
  const copy = allocateZeros(x.length);
  copy.set(x);
  return copy;
}

/** x + t·y. */
export function addScaledPooled(x: Float64Array, t: number, y: Float64Array): Float64Array {
  return addScaled(x, t, y, allocateZeros(x.length));
}

export function subtractPooled(x: Float64Array, y: Float64Array): Float64Array {
  return addScaledPooled(x, -1, y);
}
