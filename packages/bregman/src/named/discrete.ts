import { PowerGenerator, shannon } from "@gefkit/entropy";
import { createInfiniteFamily, naturals } from "@gefkit/family-infinite";
import {
  createInputError,
  logGamma,
  validateNumber,
  validateOptions,
  validateVector,
} from "@gefkit/numerics";
import { generalizedKL } from "../classical.ts";
import { createSmoothDivergence } from "../divergence.ts";
import { createNamedMember, type NamedMember } from "./member.ts";

/**
 * The Poisson distribution, with θ = log rate. Its divergence is the generalized KL.
 *
 * @example poisson({ rate: 3 }).probability(0) // e⁻³
 */
export function poisson(options: { readonly rate: number }): NamedMember {
  const { rate } = validateOptions("poisson", options, ["rate"]);
  const outcomes = naturals({ logWeight: (j) => -logGamma(j + 1) });
  const members = createInfiniteFamily({ entropy: shannon(), outcomes, statistic: (j) => j });
  return createNamedMember(members, [Math.log(validateNumber("rate", rate, "positive"))], generalizedKL);
}

/** The number of failures before a success, with θ = log(1 − success). Its generator is x log x − (1 + x) log(1 + x). */
export function geometric(options: { readonly success: number }): NamedMember {
  const { success } = validateOptions("geometric", options, ["success"]);
  if (!(validateNumber("success", success, "positive") < 1))
    throw createInputError(`success is ${success}; it must be a probability below 1.`);
  const members = createInfiniteFamily({ entropy: shannon(), outcomes: naturals(), statistic: (j) => j });
  return createNamedMember(members, [Math.log1p(-success)], createGeometricDivergence());
}

/** The Kullback–Leibler divergence of one trial times the expected number of trials, a form without cancellation. */
function createGeometricDivergence() {
  const kl = new PowerGenerator(1, (u) => u && u * Math.log(u), 1, [0, Infinity]);
  const validateMean = (name: string, mean: Float64Array) => validateVector(name, mean, 1, "nonnegative")[0];
  return createSmoothDivergence(
    {
      value: ([x]) => (x < 0 ? Infinity : x && -x * Math.log1p(1 / x) - Math.log1p(x)),
      gradient: (x) => Float64Array.of(-Math.log1p(1 / validateMean("x", x))),
      divergence(first, second) {
        const [x, y] = [validateMean("x", first), validateMean("y", second)];
        const gap = (x - y) / (1 + x) / (1 + y);
        return (
          (1 + x) *
          (kl.divergence(x / (1 + x), y / (1 + y), gap) + kl.divergence(1 / (1 + x), 1 / (1 + y), -gap))
        );
      },
    },
    1,
  );
}
