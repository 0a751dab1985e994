// The constants of the regret bounds: the worst-case loss B and the stability κ.
import { catchGefError, createUnitVector, findArgmax, scaleVector, sum } from "@gefkit/numerics";
import { maximizeByRandomSearch, maximizeLinear, runWithWorkLimit } from "@gefkit/optimization";
import { toDenseHessian } from "./curvature.ts";
import type { Stability } from "./entropy.ts";
import type { EntropyOracle } from "./oracle.ts";
import { createSeparableFaceMinimizer } from "./separable/oracle.ts";

/** The mass by which a feasible face may fall short of 1. */
const FEASIBILITY_TOLERANCE = 1e-12;

/** Returns the minimum of F on the face that `outcomes` span (F(e_i) for one); Infinity if it is infeasible. */
export function createFaceMinimizer(
  oracle: EntropyOracle,
  size: number,
): (outcomes: readonly number[]) => number {
  if (oracle.terms) return createSeparableFaceMinimizer(oracle.terms, size);
  if (oracle.createFaceMinimizer) return oracle.createFaceMinimizer(size);
  const domain = oracle.getDomain(size);
  return (outcomes) => {
    const indicator = new Float64Array(size);
    for (const i of outcomes) indicator[i] = 1;
    if ((maximizeLinear(indicator, domain)?.value ?? 0) < 1 - FEASIBILITY_TOLERANCE) return Infinity;
    return outcomes.length === 1
      ? oracle.value(indicator)
      : -oracle.maximize(indicator.map(Math.log)).conjugate;
  };
}

export function computeWorstCaseLoss(oracle: EntropyOracle, size: number): number {
  const { terms } = oracle;
  if (terms && !terms.tilt && "lower" in terms.generator && size > 1) {
    // F is minimal at p = ν/Σν, and maximal at the vertex of smallest measure. Their divergence is the difference of
    // the two values, without the affine terms that would cancel in it.
    const measure = terms.measure ?? new Float64Array(size).fill(1);
    const vertex = createUnitVector(size, findArgmax(scaleVector(-1, measure)));
    return oracle.divergence(vertex, scaleVector(1 / sum(measure), measure));
  }
  const minimizeOnFace = createFaceMinimizer(oracle, size);
  let maxVertexValue = -Infinity;
  for (let i = 0; i < size && maxVertexValue < Infinity; i++)
    maxVertexValue = Math.max(maxVertexValue, minimizeOnFace([i]));
  return maxVertexValue === Infinity
    ? maxVertexValue
    : Math.max(maxVertexValue + oracle.maximize(new Float64Array(size)).conjugate, 0);
}

export function computeStability(oracle: EntropyOracle, size: number): Stability {
  const constants = oracle.getRegretConstants?.(size);
  if (constants) return { value: constants.stability, kind: constants.tight ? "tight" : "bound" };
  // Throws if noise hides the curvature, which would otherwise be mistaken for a linear piece.
  oracle.maximize(new Float64Array(size)).computeHessian();
  return {
    value: oracle.getShape(size).strictlyConvex
      ? runWithWorkLimit(() => estimateStability(oracle, size))
      : Infinity,
    kind: "estimate",
  };
}

/** Σ_ij |∂p_i/∂q_j| at the scores q. */
function sumAbsoluteJacobian(oracle: EntropyOracle, q: Float64Array): number {
  const curvature = oracle.maximize(q).computeHessian();
  if (oracle.terms && "weights" in curvature) {
    return (
      2 * curvature.weights.reduce((total, w, i) => total + (w > 0 ? w * (1 - curvature.pivot[i]) : 0), 0)
    );
  }
  return toDenseHessian(curvature).data.reduce((total, entry) => total + Math.abs(entry), 0);
}

/** Random search over the log masses, from the argmax at q = 0 and from the uniform distribution. */
function estimateStability(oracle: EntropyOracle, size: number): number {
  const maximizeFrom = (start: Float64Array) =>
    maximizeByRandomSearch((x) => {
      const raw = start.map((mass, i) => mass * Math.exp(x[i]));
      const p = scaleVector(1 / sum(raw), raw);
      const evaluateStability = () =>
        oracle.value(p) < Infinity ? sumAbsoluteJacobian(oracle, oracle.gradient(p)) : Number.NaN;
      // The search skips points where a user's function is too noisy, but its start must be accurate.
      if (x.every((entry) => entry === 0)) return evaluateStability();
      return catchGefError(evaluateStability, ({ code }) => code === "not-converged") ?? Number.NaN;
    }, size);
  const minimizer = oracle.maximize(new Float64Array(size)).distribution;
  return Math.max(maximizeFrom(minimizer), maximizeFrom(new Float64Array(size).fill(1 / size)));
}
