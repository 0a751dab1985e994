import { computeExtent } from "@gefkit/numerics";

/** Cells per side. Points in one cell would overplot. */
const GRID_SIZE = 80;
/** Strips per side, each narrower than a pixel. */
const STRIP_COUNT = 1000;

/**
 * Bins a scatter plot in O(n). `dots` has one point per occupied cell, with its count and its position (u, v) in the
 * unit square. `hullCandidates` has the extrema of every strip, which give the convex hull to within a pixel.
 */
export function binPoints(xs: Float64Array, ys: Float64Array) {
  const [us, vs] = [xs, ys].map((values) => {
    const { min: least, max: greatest } = computeExtent(values);
    return values.map((value) => (greatest > least ? (value - least) / (greatest - least) : 0.5));
  });
  const createPoint = (index: number) => ({
    index,
    x: xs[index],
    y: ys[index],
    u: us[index],
    v: vs[index],
    count: 0,
  });
  const dots = new Map<number, ReturnType<typeof createPoint>>();
  for (let i = 0; i < xs.length; i++) {
    const cell = Math.round(us[i] * GRID_SIZE) * (GRID_SIZE + 1) + Math.round(vs[i] * GRID_SIZE);
    const dot = dots.get(cell) ?? createPoint(i);
    if (dot.count++ === 0) dots.set(cell, dot);
  }
  const hullCandidates = new Set([...findStripExtrema(us, vs), ...findStripExtrema(vs, us)]);
  return { dots: [...dots.values()], hullCandidates: Array.from(hullCandidates, createPoint) };
}

function findStripExtrema(stripCoordinates: Float64Array, values: Float64Array): number[] {
  const [argmins, argmaxes] = [0, 1].map(() => new Int32Array(STRIP_COUNT + 1).fill(-1));
  for (let i = 0; i < stripCoordinates.length; i++) {
    const strip = Math.round(stripCoordinates[i] * STRIP_COUNT);
    if (argmins[strip] < 0 || values[i] < values[argmins[strip]]) argmins[strip] = i;
    if (argmaxes[strip] < 0 || values[i] > values[argmaxes[strip]]) argmaxes[strip] = i;
  }
  return [...argmins, ...argmaxes].filter((i) => i >= 0);
}
