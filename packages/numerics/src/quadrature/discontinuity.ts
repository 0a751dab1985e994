import { EPSILON } from "../vector.ts";

/** After this many bisections toward an endpoint, the singularity is attributed to that endpoint. */
const ENDPOINT_BISECTIONS = 12;

/**
 * Edge detection by bisection. Returns a jump, kink or pole of f to within rounding, or a node near a singular
 * endpoint; undefined if f is smooth. `values` are f at `nodes`. At most 200 evaluations.
 *
 * It follows the largest second difference, which each bisection divides by 4 where f is smooth, by 2 at a
 * kink, and by 1 at a jump.
 */
export function locateDiscontinuity(
  f: (x: number) => number,
  nodes: readonly number[],
  values: readonly number[],
  minNodeSpacing: number,
): number | undefined {
  const last = nodes.length - 1;
  const computeSlope = (i: number) => (values[i + 1] - values[i]) / (nodes[i + 1] - nodes[i]);
  let sharpest = 1;
  for (let i = 1, max = 0; i < last; i++) {
    const slopeChange = Math.abs(computeSlope(i) - computeSlope(i - 1));
    if (slopeChange > max) [max, sharpest] = [slopeChange, i];
  }

  let [a, b] = [nodes[sharpest - 1], nodes[sharpest + 1]];
  let m = a + (b - a) / 2;
  let [fA, fM, fB] = [values[sharpest - 1], f(m), values[sharpest + 1]];
  let smoothBound = 0;
  for (let bisectionCount = 0; bisectionCount < 100 && b - a > minNodeSpacing / 2; bisectionCount++) {
    if (bisectionCount === ENDPOINT_BISECTIONS && a === nodes[0]) return nodes[2];
    if (bisectionCount === ENDPOINT_BISECTIONS && b === nodes[last]) return nodes[last - 2];
    const [l, r] = [a + (m - a) / 2, m + (b - m) / 2];
    if (!(a < l && l < m && m < r && r < b)) return Math.abs(fM - fA) > Math.abs(fB - fM) ? l : r;
    const [fL, fR] = [f(l), f(r)];
    if (!Number.isFinite(fL + fM + fR)) return Number.isFinite(fM) ? (Number.isFinite(fL) ? r : l) : m;
    const left = Math.abs(fA - 2 * fL + fM);
    const middle = Math.abs(fL - 2 * fM + fR);
    const right = Math.abs(fM - 2 * fR + fB);
    const curvature = Math.max(left, middle, right);
    smoothBound = bisectionCount === 0 ? curvature / 4 : smoothBound / 3;
    if (curvature < smoothBound) return undefined;
    // Rounding of the argument turns any slope into a step function.
    const rounding = 4 * EPSILON * Math.abs(fM) + (Math.abs(fB - fA) * minNodeSpacing) / (b - a);
    if (curvature <= rounding) return bisectionCount > ENDPOINT_BISECTIONS ? m : undefined;
    if (curvature === middle) [a, fA, b, fB] = [l, fL, r, fR];
    else if (curvature === left) [b, fB, m, fM] = [m, fM, l, fL];
    else [a, fA, m, fM] = [m, fM, r, fR];
  }
  return m;
}
