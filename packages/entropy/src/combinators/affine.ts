// b·F(p) + c·p has the conjugate b·F*((q − c)/b), so it needs no solver of its own.
import {
  createInputError,
  type DenseMatrix,
  scaleVector,
  sumWeighted,
  type Vector,
  validateNumber,
  validateVector,
} from "@gefkit/numerics";
import type { Entropy } from "../entropy.ts";
import { createEntropy } from "../facade.ts";
import type { EntropyOracle, Optimum } from "../oracle.ts";
import { getEntropyOracle, getOrigin } from "../overrides.ts";
import { createFaceMinimizer } from "../regret-constants.ts";

/**
 * The entropy F(p) + c·p, whose argmax at q is F's at q − c. Divergences do not change.
 *
 * @example tilt(shannon(), [0, Math.log(3)]).argmax([0, 0]) // [0.75, 0.25]
 */
export function tilt(entropy: Entropy, c: Vector): Entropy {
  const oracle = getEntropyOracle(entropy);
  return createEntropy(
    `tilt(${entropy.name})`,
    createAffineOracle(oracle, 1, validateVector("c", c, oracle.size)),
  );
}

/**
 * The entropy b·F(p), for b > 0: the `scale` option, applied to an existing entropy.
 *
 * @example rescale(F, budget / F.worstCaseLoss(n)) // a market on it loses at most `budget`
 */
export function rescale(entropy: Entropy, b: number): Entropy {
  const oracle = getEntropyOracle(entropy);
  const scale = validateNumber("b", b, "positive") * (oracle.terms?.scale ?? 1);
  if (!(scale < Infinity && 1 / scale < Infinity))
    throw createInputError(
      `b is ${b}, which takes the scale of ${entropy.name} to ${scale}; choose one nearer 1.`,
    );
  const { metadata } = getOrigin(entropy);
  return createEntropy(entropy.name, createAffineOracle(oracle, b), {
    ...metadata,
    scale: b * (metadata.scale ?? 1),
  });
}

export function createAffineOracle(oracle: EntropyOracle, b: number, c?: Float64Array): EntropyOracle {
  const { terms, argmax, minimizeWithMean } = oracle;
  const toOuterScores = (x: Float64Array) => x.map((entry, i) => b * entry + (c?.[i] ?? 0));
  return {
    size: c?.length ?? oracle.size,
    getDomain: (size) => oracle.getDomain(size),
    getShape: (size) => oracle.getShape(size),
    value: (p) => b * oracle.value(p) + (c ? sumWeighted(p, c) : 0),
    createFaceMinimizer: c
      ? undefined
      : (size) => {
          const minimizeOnFace = createFaceMinimizer(oracle, size);
          return (outcomes) => b * minimizeOnFace(outcomes);
        },
    gradient: (p, check) => toOuterScores(oracle.gradient(p, check)),
    hessian: (p, check) => scaleTable(b, oracle.hessian(p, check)),
    divergence: (p, r) => b * oracle.divergence(p, r),
    maximize(q) {
      const { scores, shift } = toInnerScores(oracle, q, b, c);
      return createAffineOptimum(oracle.maximize(scores), shift, b, toOuterScores);
    },
    argmax:
      argmax &&
      ((q) => {
        const { scores, top: maxScore } = toInnerScores(oracle, q, b, c);
        return argmax(scores, maxScore);
      }),
    getRegretConstants(size) {
      const constants = oracle.getRegretConstants?.(size);
      if (!constants) return undefined;
      return {
        ...constants,
        stability: constants.stability / b,
        inverseCurvature: constants.inverseCurvature / b,
      };
    },
    terms: terms && { ...terms, scale: b * terms.scale, tilt: terms.tilt ? toOuterScores(terms.tilt) : c },
    minimizeWithMean:
      minimizeWithMean &&
      ((problem) => {
        const total = (problem.tilt ?? c)?.map((_, i) => ((problem.tilt?.[i] ?? 0) + (c?.[i] ?? 0)) / b);
        const solution = minimizeWithMean({ ...problem, tilt: total });
        return { ...solution, theta: solution.theta && scaleVector(b, solution.theta) };
      }),
  };
}

/** The scores (q − shift − c)/b and their maximum. The shift is subtracted first, so large scores lose no precision. */
function toInnerScores({ terms }: EntropyOracle, q: Float64Array, b: number, c: Float64Array | undefined) {
  const measure = terms?.measure;
  let shift = -Infinity;
  for (let i = 0; i < q.length; i++) if (q[i] > shift && q[i] < Infinity && measure?.[i] !== 0) shift = q[i];
  if (shift === -Infinity) shift = 0;

  const scores = new Float64Array(q.length);
  let maxScore = -Infinity;
  for (let i = 0; i < q.length; i++) {
    scores[i] = (q[i] - shift - (c ? c[i] : 0)) / b;
    if (scores[i] > maxScore) maxScore = scores[i];
  }
  return { scores, shift, top: maxScore };
}

function createAffineOptimum(
  base: Optimum,
  shift: number,
  b: number,
  toOuterScores: (x: Float64Array) => Float64Array,
): Optimum {
  return {
    distribution: base.distribution,
    get conjugate() {
      return shift + b * base.conjugate;
    },
    get threshold() {
      return shift + b * base.threshold;
    },
    get centredScores() {
      return toOuterScores(base.centredScores);
    },
    computeMultipliers: () => scaleVector(b, base.computeMultipliers()),
    computeHessian(check) {
      const curvature = base.computeHessian(check);
      return "matrix" in curvature
        ? { matrix: scaleTable(1 / b, curvature.matrix) }
        : { weights: scaleVector(1 / b, curvature.weights), pivot: curvature.pivot };
    },
    increment: (d) => b * base.increment(scaleVector(1 / b, d)),
    divergence: (d) => b * base.divergence(scaleVector(1 / b, d)),
  };
}

function scaleTable(t: number, table: DenseMatrix): DenseMatrix {
  return { ...table, data: scaleVector(t, table.data) };
}
