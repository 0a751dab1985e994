import { quadratic, shannon, tsallis } from "@gefkit/entropy";
import { createInfiniteFamily, interval, reals } from "@gefkit/family-infinite";
import { createInputError, logBeta, validateNumber, validateOptions } from "@gefkit/numerics";
import { itakuraSaito, squaredEuclidean } from "../classical.ts";
import { createNamedMember, type NamedMember, scaleDivergence } from "./member.ts";

/**
 * The normal distribution. Its family tilts it by x, which moves the mean and keeps the deviation σ, and its
 * divergence is the squared distance over 2σ².
 *
 * @example gaussian({ mean: 100, deviation: 15 }).quantile(0.975) // 129.4
 */
export function gaussian(options: { readonly mean?: number; readonly deviation?: number } = {}): NamedMember {
  const { mean = 0, deviation = 1 } = validateOptions("gaussian", options, ["mean", "deviation"]);
  const logNormalizer = Math.log(validateNumber("deviation", deviation, "positive") * Math.sqrt(2 * Math.PI));
  const logDensity = (x: number) => -(((x - mean) / deviation) ** 2) / 2 - logNormalizer;
  const outcomes = reals({ logDensity, breakpoints: [validateNumber("mean", mean)] });
  const members = createInfiniteFamily({ entropy: shannon(), outcomes, statistic: (x) => x });
  return createNamedMember(members, [0], scaleDivergence(0.5 / deviation ** 2, squaredEuclidean));
}

/** The exponential distribution, with θ = −rate. Its divergence is Itakura–Saito. */
export function exponential(options: { readonly rate?: number } = {}): NamedMember {
  return gamma({ ...validateOptions("exponential", options, ["rate"]), shape: 1 });
}

/** The gamma distribution, in the family of its shape, with θ = −rate. Its divergence is shape × Itakura–Saito. */
export function gamma(options: { readonly shape: number; readonly rate?: number }): NamedMember {
  const { shape, rate = 1 } = validateOptions("gamma", options, ["shape", "rate"]);
  const power = validateNumber("shape", shape, "positive") - 1;
  const outcomes = interval(0, Infinity, power === 0 ? {} : { logDensity: (x) => power * Math.log(x) });
  const members = createInfiniteFamily({ entropy: shannon(), outcomes, statistic: (x) => x });
  const theta = [-validateNumber("rate", rate, "positive")];
  return createNamedMember(members, theta, scaleDivergence(shape, itakuraSaito));
}

/** The beta distribution: the statistic is (log x, log(1 − x)), and θ = (α − 1, β − 1). */
export function beta(options: { readonly alpha: number; readonly beta: number }): NamedMember {
  const keys = ["alpha", "beta"] as const;
  validateOptions("beta", options, keys);
  const statistic = (x: number) => [Math.log(x), Math.log1p(-x)];
  const members = createInfiniteFamily({ entropy: shannon(), outcomes: interval(0, 1), statistic });
  const theta = keys.map((key) => validateNumber(key, options[key], "positive") - 1);
  return createNamedMember(members, theta);
}

const computeMoments = (x: number) => [x, x * x];

/** Student's t: the member with statistic (x, x²) under tsallis((ν − 1)/(ν + 1)), for ν above 2 degrees of freedom. */
export function studentT(options: {
  readonly degrees: number;
  readonly location?: number;
  readonly scale?: number;
}): NamedMember {
  validateOptions("studentT", options, ["degrees", "location", "scale"]);
  const { degrees, location = 0, scale = 1 } = options;
  if (!(validateNumber("degrees", degrees) > 2))
    throw createInputError(
      `degrees is ${degrees}; it must be above 2, for the variance and the cumulant to be finite.`,
    );
  const n = (degrees + 1) / 2;
  const logWidth = Math.log(validateNumber("scale", scale, "positive") * Math.sqrt(degrees));
  const curvature = n * Math.exp((logBeta(0.5, degrees / 2) - degrees * logWidth) / n);
  const members = createInfiniteFamily({
    entropy: tsallis(1 - 1 / n),
    outcomes: reals(),
    statistic: computeMoments,
  });
  return createNamedMember(members, [2 * curvature * validateNumber("location", location), -curvature]);
}

/** The Epanechnikov density on `centre` ± `radius`: the member with statistic (x, x²) under quadratic. */
export function truncatedParabola(
  options: { readonly centre?: number; readonly radius?: number } = {},
): NamedMember {
  const { centre = 0, radius = 1 } = validateOptions("truncatedParabola", options, ["centre", "radius"]);
  const curvature = 1.5 / validateNumber("radius", radius, "positive") ** 3;
  const members = createInfiniteFamily({
    entropy: quadratic(),
    outcomes: reals(),
    statistic: computeMoments,
  });
  return createNamedMember(members, [2 * curvature * validateNumber("centre", centre), -curvature]);
}
