/**
 * Estimates an upper bound on a function near each node of a panel, from values between `minima` and `maxima`.
 * Only a discrete local maximum can conceal a peak, whose height is estimated from the decrease to its
 * neighbours. −Infinity marks a node where the function is undefined.
 */
export function estimateUpperBounds(minima: readonly number[], maxima = minima): number[] {
  const last = minima.length - 1;
  const upperBounds = minima.slice();
  for (let i = 0; i <= last; i++) {
    const value = minima[i];
    const before = maxima[i === 0 ? 1 : i - 1];
    const after = maxima[i === last ? last - 1 : i + 1];
    if (value < before || value < after) continue;
    let increase = (value - Math.min(before, after)) / 2;
    // An endpoint's second neighbour is 4 times as far as its first, so a decrease in that ratio is linear.
    if ((i === 0 || i === last) && increase < Infinity)
      increase = Math.max(value - maxima[i === 0 ? 2 : last - 2] - 5 * (value - after), 0) / 5;
    if (increase === Infinity) increase = 3 * (value - Math.max(before, after));
    if (increase < Infinity) upperBounds[i] += increase;
  }
  return upperBounds;
}

export function findArrayMax(values: readonly number[]): number {
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] > max) max = values[i];
  return max;
}
