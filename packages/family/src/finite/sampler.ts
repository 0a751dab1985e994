/**
 * The quantile function of `masses`: the first index whose cumulative mass exceeds u. It is built in O(n), with a
 * guide table (Chen and Asau) that makes each of `count` uniform draws take a few comparisons.
 */
export function createQuantileFunction(masses: Float64Array, count: number): (u: number) => number {
  const cumulative = new Float64Array(masses.length);
  let total = 0;
  for (let i = 0; i < masses.length; i++) {
    total += masses[i];
    cumulative[i] = total;
  }
  // A power of 2, so that rounding cannot put u in the wrong bucket.
  const bucketCount = 2 ** Math.ceil(Math.log2(Math.min(count + 1, masses.length)));
  const guide = new Int32Array(bucketCount + 1);
  for (let b = 0, i = 0; b <= bucketCount; b++) {
    while (i < masses.length - 1 && cumulative[i] <= (b / bucketCount) * total) i++;
    guide[b] = i;
  }
  return (u) => {
    const bucket = (u * bucketCount) | 0;
    let low = guide[bucket];
    let high = guide[bucket + 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (cumulative[middle] > u * total) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}
