// Black-box functions, with no assumption of convexity or smoothness.
import { createEntropy, type Entropy, type EntropyOracle } from "@gefkit/entropy";
import {
  addScaled,
  createUnitVector,
  dot,
  estimateDerivative,
  findArgmax,
  sumWeighted,
  validateOutput,
} from "@gefkit/numerics";
import { createSimplex } from "@gefkit/optimization";
import { NotApplicableError } from "../engine/claims.ts";

const MIN_STEP = 1e-11;
const MAX_SWEEPS = 400;

export type RawFunction = (x: Float64Array) => number;

/** Returns undefined if `callback` throws. The same error recurs in a test case, which reports it. */
export function catchErrors<Result>(callback: () => Result): Result | undefined {
  try {
    return callback();
  } catch {
    return undefined;
  }
}

/** Infers the input length of a fixed-arity formula, from the first entry that it ignores. */
export function detectInputLength(f: RawFunction): number | undefined {
  const createPoint = (length: number) => Float64Array.from({ length }, (_, i) => (i + 1) / 64);
  const evaluateAt = (length: number) => catchErrors(() => f(createPoint(length)));
  for (let size = 2; size <= 12; size++) {
    const value = evaluateAt(size);
    if (!Number.isFinite(value)) continue;
    const next = evaluateAt(size + 1);
    return next === value || !Number.isFinite(next) ? size : undefined;
  }
  return undefined;
}

export const RAW_NAME = "raw function";

/** The "entropy" of any function on the simplex, convex or not. Its argmax is the best of several local searches. */
export function createRawEntropy(f: RawFunction): Entropy {
  const value = (p: Float64Array) => {
    const direct = validateOutput("The result of value", f(p.slice()));
    // Take the limit from inside the simplex, as for 0·log 0.
    return Number.isNaN(direct) ? f(p.map((mass) => mass || Number.MIN_VALUE)) : direct;
  };
  const gradient = (p: Float64Array) => {
    const pivot = findArgmax(p);
    const differentiateAt = (i: number) =>
      estimateDerivative((mass) => value(transferMass(p, pivot, i, mass - p[i])), p[i], 0, p[i] + p[pivot]);
    return p.map((_, i) => (i === pivot ? 0 : differentiateAt(i).value));
  };
  const throwUnsupported = (): never => {
    throw new NotApplicableError("it needs methods that a raw function lacks; use convex or separable");
  };
  const engine: EntropyOracle = {
    size: undefined,
    getDomain: createSimplex,
    value,
    gradient,
    hessian: throwUnsupported,
    divergence: (p, r) => value(p) - value(r) - sumWeighted(addScaled(p, -1, r), gradient(r)),
    getShape: () => ({ steep: false, strictlyConvex: false, smooth: true, proved: false }),
    maximize(q) {
      const { distribution, conjugate } = runPatternSearch(value, q);
      const increment = (d: Float64Array) =>
        runPatternSearch(value, addScaled(q, 1, d)).conjugate - conjugate;
      const divergence = (d: Float64Array) => increment(d) - dot(distribution, d);
      const threshold = q[findArgmax(distribution)];
      const multipliers = () => gradient(distribution).map((slope, i) => slope - q[i] + threshold);
      return {
        distribution,
        conjugate,
        threshold,
        centredScores: q,
        computeMultipliers: multipliers,
        increment,
        divergence,
        computeHessian: throwUnsupported,
      };
    },
    minimizeWithMean: throwUnsupported,
  };
  return createEntropy(RAW_NAME, engine);
}

function transferMass(p: Float64Array, from: number, to: number, mass: number): Float64Array {
  const next = p.slice();
  next[from] -= mass;
  next[to] += mass;
  return next;
}

/** Multi-start pattern search from the centre and each vertex, by pairwise mass transfers of decreasing size. */
function runPatternSearch(value: RawFunction, q: Float64Array) {
  const computeObjective = (p: Float64Array) => sumWeighted(p, q) - value(p);
  const searchFrom = (start: Float64Array) => {
    let [distribution, conjugate] = [start, computeObjective(start)];
    for (let step = 1, sweeps = 0; step > MIN_STEP && sweeps < MAX_SWEEPS; sweeps++) {
      const before = distribution;
      for (const from of q.keys()) {
        for (const to of q.keys()) {
          if (from === to || distribution[from] === 0) continue;
          const next = transferMass(distribution, from, to, Math.min(step, distribution[from]));
          const nextValue = computeObjective(next);
          if (nextValue > conjugate) [distribution, conjugate] = [next, nextValue];
        }
      }
      if (distribution === before) step /= 4;
    }
    return { distribution, conjugate };
  };
  const vertices = Array.from(q, (_, i) => createUnitVector(q.length, i));
  const starts = [q.map(() => 1 / q.length), ...vertices];
  return starts.map(searchFrom).reduce((a, b) => (b.conjugate > a.conjugate ? b : a));
}
