import { reals } from "@gefkit/family-infinite";
import { logBeta } from "@gefkit/numerics";
import { assume, isTrue } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { between } from "../inputs/generators.ts";
import { aPowerFamily, checkIntegral } from "../subjects/infinite.ts";

/** The closed forms cancel if α is this close to 1/3 or to 1. */
const ALPHA_MARGIN = { divergence: 1e-4, shannon: 1e-3 };

export const realLineFamilies = defineStatement({
  id: "real-line-families",
  place: 280,
  statement:
    "On the real line with φ = (x, x²), the members are Gaussian under shannon, Student's t under tsallis α < 1, and powers of a truncated parabola above. C is finite for θ₂ < 0 exactly when α > 1/3, and never for θ₂ > 0.",
  routes: ["adaptive quadrature", "the closed forms"],
  about: aPowerFamily(reals(), (x) => [x, x * x]),
  // θ = b·bend·(2·centre, −1). The density is evaluated `offset` standard deviations from the centre.
  inputs: { bend: between(0.01, 100), centre: between(-5, 5), offset: between(-0.9, 0.9) },
  runs: 20,
  claims({ family, alpha, b, shift }, { bend: curvature, centre, offset }) {
    const theta = [2 * b * curvature * centre, -b * curvature];
    const reflected = [theta[0], b * curvature];
    const outside = isTrue("C is infinite for θ₂ > 0", family.cumulant(reflected) === Infinity);
    if (alpha <= 1 / 3)
      return [outside, isTrue("C is infinite for α ≤ 1/3", family.cumulant(theta) === Infinity)];
    const isStable = alpha === 1 || Math.abs(alpha - 1) > ALPHA_MARGIN.shannon;
    assume(alpha > 1 / 3 + ALPHA_MARGIN.divergence && isStable, "the closed forms cancel at this α");

    const { variance, entropy, computeDensity } =
      alpha === 1 ? describeGaussian(curvature) : describePowerLaw(alpha, curvature);
    const member = family.at(theta);
    const y = offset * Math.sqrt(variance);
    const size = b * (curvature * (centre ** 2 + variance) + Math.abs(entropy) + 1);
    const cumulant = b * (curvature * (centre ** 2 - variance) - entropy) - shift;
    return [
      outside,
      checkIntegral("C has its closed form", family.cumulant(theta), cumulant, size),
      checkIntegral("the mean is the centre", member.mean[0], centre, Math.sqrt(variance)),
      checkIntegral("the variance has its closed form", member.mean[1], centre ** 2 + variance),
      checkIntegral("the density has its closed form", member.density(centre + y), computeDensity(y)),
    ];
  },
});

function describeGaussian(a: number) {
  const logTotal = Math.log(Math.PI / a) / 2;
  return {
    variance: 0.5 / a,
    entropy: -0.5 - logTotal,
    computeDensity: (y: number) => Math.exp(-a * y * y - logTotal),
  };
}

/** The density is (a(z² ± y²)/n)^∓n with n = 1/|α − 1|: the upper signs below α = 1. */
function describePowerLaw(alpha: number, a: number) {
  const [n, sign] = [1 / Math.abs(alpha - 1), Math.sign(alpha - 1)];
  const logArea = logBeta(0.5, sign > 0 ? n + 1 : n - 0.5);
  const square = Math.exp((2 * (sign * n * Math.log(n / a) - logArea)) / (2 * sign * n + 1));
  const variance = square / (2 * n + 3 * sign);
  return {
    variance,
    entropy: (sign * (a * (square - sign * variance) - n)) / alpha,
    computeDensity: (y: number) => ((a * (square - sign * y * y)) / n) ** (sign * n),
  };
}
