/** B₂ᵣ/(2r(2r − 1)). */
const STIRLING = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156];

/** log Γ(x) for x > 0, to a few ulps of its terms: upward recurrence to x ≥ 10, then Stirling's series. */
export function logGamma(x: number): number {
  if (x === 1 || x === 2) return 0;
  let [z, product] = [x, 1];
  while (z < 10) product *= z++;
  const series = STIRLING.reduceRight((total, factor) => total / (z * z) + factor) / z;
  return (z - 0.5) * Math.log(z) - z + Math.log(2 * Math.PI) / 2 - Math.log(product) + series;
}

/** log B(a, b). */
export function logBeta(a: number, b: number): number {
  return logGamma(a) + logGamma(b) - logGamma(a + b);
}
