// The hulls that are a box cut by equations: the cube, the capped simplex and the Birkhoff polytope.
import {
  addScaled,
  createMatrix,
  type DenseMatrix,
  dot,
  findMaxAbs,
  getRow,
  PivotedCholesky,
  shiftVector,
  sum,
} from "@gefkit/numerics";
import { reduceCostMatrix } from "../matching/assignment.ts";
import { computeMargins, computeScalingJacobian, expandPotentials } from "../matching/potentials.ts";
import { selectTopK } from "../top-k.ts";
import type { Equations } from "./box-projection.ts";

const RANK_TOLERANCE = 1e-9;
/** A component's excess below this fraction of the largest is rounding error. */
const DRIFT_TOLERANCE = 1e-12;

export const cube: Equations = {
  cap: 1,
  findStart: (theta, unit) => ({
    vertex: theta.map((share) => Number(share > unit / 2)),
    scores: theta.map((share) => share / unit),
  }),
  computeCorrection: () => undefined,
  jacobian: (isFree) => createFreeProjector(isFree, 0),
};

export function createCappedSimplex(k: number): Equations {
  return {
    cap: 1,
    findStart(theta, unit) {
      const { chosen, last, next } = selectTopK(theta, k);
      const middle = last / 2 + next / 2;
      return { vertex: chosen, scores: theta.map((share) => (share - middle) / unit + 1 / 2) };
    },
    shortenStep(step, scores) {
      const { last, next } = selectTopK(addScaled(scores, 1, step), k);
      return shiftVector(step, 1 / 2 - (last / 2 + next / 2));
    },
    computeCorrection(change, isFree, rounding) {
      const [excess, free] = [sum(change), sum(isFree)];
      if (Math.abs(excess) <= 2 * rounding * sum(markNonzero(change))) return undefined;
      return new Float64Array(change.length).fill(excess / Math.max(free, 1));
    },
    jacobian: (isFree) => createFreeProjector(isFree, 1 / Math.max(sum(isFree), 1)),
  };
}

/** 1 for each entry that can bring rounding into a sum. */
function markNonzero(change: Float64Array): Float64Array {
  const marks = new Float64Array(change.length);
  for (let i = 0; i < change.length; i++) if (change[i] !== 0) marks[i] = 1;
  return marks;
}

/** I − weight·11ᵀ on the free coordinates. */
function createFreeProjector(isFree: Float64Array, weight: number): DenseMatrix {
  const projector = createMatrix(isFree.length, isFree.length);
  isFree.forEach((free, i) => {
    if (free) getRow(projector, i).set(isFree.map((other, j) => Number(i === j) - weight * other));
  });
  return projector;
}

export function createBirkhoffPolytope(n: number): Equations {
  return {
    cap: Infinity,
    findStart(theta, unit) {
      const { best, values } = reduceCostMatrix(theta, n, unit);
      return { vertex: best, scores: values.map((value) => value / unit + 1 / 2) };
    },
    shortenStep: (step, scores) => shiftVector(reduceCostMatrix(step, n, 1, scores).values, 1 / 2),
    computeCorrection(change, isFree, rounding) {
      const excess = computeMargins(change, n);
      const counts = computeMargins(markNonzero(change), n);
      if (excess.every((x, node) => Math.abs(x) <= 4 * rounding * counts[node])) return undefined;
      return expandPotentials(computeNewtonPotentials(isFree, excess, rounding));
    },
    jacobian: (isFree) => computeScalingJacobian(isFree, n),
  };
}

/**
 * The free entries join rows and columns into components, and each can remove only its own excess. What a
 * component has left over moves it as a whole, until the line search meets an entry that links it to another.
 */
function computeNewtonPotentials(isFree: Float64Array, excess: Float64Array, rounding: number): Float64Array {
  const n = excess.length / 2;
  const links: number[][] = [];
  for (let i = 0; i < n; i++) {
    links.push([]);
    for (let j = 0; j < n; j++) if (isFree[i * n + j]) links[i].push(j);
  }
  const { laplacian, loads } = eliminateRows(links, excess);
  const factor = new PivotedCholesky(laplacian, RANK_TOLERANCE);
  let columns = factor.solve(loads);
  if (factor.rank < n - 1 || links.some((row) => row.length === 0)) {
    const multiplyLaplacian = (x: Float64Array) => x.map((_, j) => dot(getRow(laplacian, j), x));
    const floor = Math.max(rounding, DRIFT_TOLERANCE * findMaxAbs(excess));
    const drift = addScaled(loads, -1, multiplyLaplacian(columns)).map((x) => (Math.abs(x) > floor ? x : 0));
    columns = addScaled(addScaled(columns, 1, drift), -1, factor.solve(multiplyLaplacian(drift)));
  }
  const potentials = excess.slice();
  potentials.set(columns, n);
  for (let i = 0; i < n; i++) {
    for (const j of links[i]) potentials[i] -= columns[j];
    potentials[i] /= Math.max(links[i].length, 1);
  }
  return potentials;
}

/** Newton's equations for the columns' potentials alone, given the columns that are free in each row. */
function eliminateRows(links: number[][], excess: Float64Array) {
  const n = links.length;
  const laplacian = createMatrix(n, n);
  const loads = excess.slice(n);
  for (let i = 0; i < n; i++) {
    const share = 1 / links[i].length;
    for (const j of links[i]) {
      loads[j] -= share * excess[i];
      laplacian.data[j * (n + 1)] += 1 - share;
      for (const l of links[i]) if (l !== j) laplacian.data[j * n + l] -= share;
    }
  }
  return { laplacian, loads };
}
