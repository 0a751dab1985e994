// Recovers the oracle of an `Entropy`, and routes it through any method that a user has replaced.
import {
  addScaled,
  createInputError,
  type DenseMatrix,
  formatValue,
  isRecord,
  sumWeighted,
  validateFunction,
  validateNumber,
  validateTable,
  validateVector,
} from "@gefkit/numerics";
import type { Entropy } from "./entropy.ts";
import { ORIGIN, type Origin } from "./facade.ts";
import type { EntropyOracle, Optimum } from "./oracle.ts";

const METHODS = [
  "value",
  "gradient",
  "hessian",
  "divergence",
  "conjugate",
  "argmax",
  "maximize",
  "conjugateHessian",
  "increment",
  "conjugateDivergence",
] as const;
type Method = (typeof METHODS)[number];

export function isEntropy(value: unknown): value is Entropy {
  return isRecord(value) && ORIGIN in value;
}

export function getOrigin(entropy: Entropy): Origin {
  return (entropy as Entropy & { [ORIGIN]: Origin })[ORIGIN];
}

export function getEntropyOracle(entropy: Entropy, name = "entropy"): EntropyOracle {
  if (!isEntropy(entropy)) {
    const suggestion =
      typeof entropy === "function"
        ? "call it, as in shannon()"
        : "use a built-in such as shannon(), or separable or convex";
    throw createInputError(`${name} is ${formatValue(entropy)}, not an entropy; ${suggestion}.`);
  }
  const origin = getOrigin(entropy);
  if (entropy.size !== origin.entropy.size)
    throw createInputError(
      `${name}.size was replaced by ${formatValue(entropy.size)}, but only methods can be; a measure fixes the size.`,
    );
  const replaced = METHODS.filter((method) => entropy[method] !== origin.entropy[method]);
  if (replaced.length === 0) return origin.oracle;
  for (const method of replaced) validateFunction(`${name}.${method}`, entropy[method]);
  return overrideOracle(origin.oracle, { ...entropy }, new Set(replaced));
}

function validateResult(method: Method, result: unknown): number {
  return validateNumber(`The result of ${method}`, result, "extended");
}

function validateHessian(method: Method, result: unknown, size: number): DenseMatrix {
  const table = validateTable(`The result of ${method}`, result);
  if (table.rows === size && table.columns === size) return table;
  throw createInputError(
    `The result of ${method} is ${table.rows} × ${table.columns}; it must be ${size} × ${size}.`,
  );
}

function overrideOracle(oracle: EntropyOracle, entropy: Entropy, replaced: Set<Method>): EntropyOracle {
  const keepsArgmax = !replaced.has("argmax") && !replaced.has("maximize");
  const keepsValue = !replaced.has("value");
  return {
    ...oracle,
    value: keepsValue ? oracle.value : (p) => validateResult("value", entropy.value(p.slice())),
    gradient: replaced.has("gradient")
      ? (p) => validateVector("The result of gradient", entropy.gradient(p.slice()), p.length, "extended")
      : oracle.gradient,
    hessian: replaced.has("hessian")
      ? (p) => validateHessian("hessian", entropy.hessian(p.slice()), p.length)
      : oracle.hessian,
    divergence: replaced.has("divergence")
      ? (p, r) => validateResult("divergence", entropy.divergence(p.slice(), r.slice()))
      : oracle.divergence,
    maximize: (q) => overrideOptimum(oracle.maximize(q), q, entropy, replaced),
    // Fast paths would bypass the user's methods.
    argmax: keepsArgmax ? oracle.argmax : undefined,
    increment: undefined,
    minimizeWithMean: keepsArgmax ? oracle.minimizeWithMean : undefined,
    createFaceMinimizer: keepsValue ? oracle.createFaceMinimizer : undefined,
    terms: undefined,
  };
}

/** The increment and the divergence are derived from a replaced conjugate, unless they were replaced too. */
function overrideOptimum(base: Optimum, q: Float64Array, entropy: Entropy, replaced: Set<Method>): Optimum {
  const fromMaximize = replaced.has("maximize");
  const hasOwnConjugate = replaced.has("conjugate") || fromMaximize;
  const computeConjugate = (scores: Float64Array) =>
    validateResult(
      "conjugate",
      replaced.has("conjugate") ? entropy.conjugate(scores) : entropy.maximize(scores).conjugate,
    );
  const computeArgmax = () =>
    replaced.has("argmax") ? entropy.argmax(q.slice()) : entropy.maximize(q.slice()).distribution;
  const distribution =
    replaced.has("argmax") || fromMaximize
      ? validateVector("The result of argmax", computeArgmax(), q.length)
      : base.distribution;

  const increment = (d: Float64Array) => {
    if (replaced.has("increment"))
      return validateResult("increment", entropy.increment(q.slice(), d.slice()));
    return hasOwnConjugate
      ? computeConjugate(addScaled(q, 1, d)) - computeConjugate(q.slice())
      : base.increment(d);
  };
  return {
    distribution,
    increment,
    get conjugate() {
      return hasOwnConjugate ? computeConjugate(q.slice()) : base.conjugate;
    },
    get threshold() {
      return fromMaximize
        ? validateResult("maximize", entropy.maximize(q.slice()).threshold)
        : base.threshold;
    },
    get centredScores() {
      return base.centredScores;
    },
    computeMultipliers: () =>
      fromMaximize
        ? validateVector(
            "The multipliers of maximize",
            entropy.maximize(q.slice()).multipliers,
            q.length,
            "extended",
          )
        : base.computeMultipliers(),
    computeHessian: (check) =>
      replaced.has("conjugateHessian")
        ? { matrix: validateHessian("conjugateHessian", entropy.conjugateHessian(q.slice()), q.length) }
        : base.computeHessian(check),
    divergence(d) {
      if (replaced.has("conjugateDivergence"))
        return validateResult("conjugateDivergence", entropy.conjugateDivergence(q.slice(), d.slice()));
      const isDerived = hasOwnConjugate || replaced.has("increment") || distribution !== base.distribution;
      return isDerived ? increment(d) - sumWeighted(distribution, d) : base.divergence(d);
    },
  };
}
