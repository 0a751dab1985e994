import { naturals } from "@gefkit/family-infinite";
import { family as createFamily } from "@gefkit/gefkit";
import { logGamma } from "@gefkit/numerics";
import { assume, equal, isTrue } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { between, integers } from "../inputs/generators.ts";
import { aPowerFamily, checkIntegral, type PowerView } from "../subjects/infinite.ts";

/** The closed forms cancel if α is this close to 1/2 or to 1. */
const ALPHA_MARGIN = { divergence: 1e-4, shannon: 1e-3 };
const SUM_TOLERANCE = 1e-10;
const FIRST_MASS_ERROR = 1e-13;
const TERM_COUNT = 4000;

export const countingFamilies = defineStatement({
  id: "counting-families",
  place: 290,
  statement:
    "On the natural numbers with φ = j, the members are geometric under shannon (Poisson with ν = 1/j!), and p_j^(α−1) is linear in j under tsallis. C is finite for θ < 0 exactly when α > 1/2, and never for θ > 0.",
  routes: ["adaptive summation", "the closed forms, and a long truncation with its remainder"],
  about: aPowerFamily(naturals(), (j) => [j]),
  // θ = −b·slope.
  inputs: { slope: between(0.02, 5), j: integers(1, 6) },
  runs: 20,
  claims(view, { slope, j }) {
    const { family, alpha, b, shift } = view;
    const theta = [-b * slope];
    const outside = isTrue("C is infinite for θ > 0", family.cumulant([b * slope]) === Infinity);
    if (alpha <= 1 / 2)
      return [outside, isTrue("C is infinite for α ≤ 1/2", family.cumulant(theta) === Infinity)];
    if (alpha === 1) return [outside, checkShannonFamilies(view, slope, j)];
    const isStable = alpha > 1 / 2 + ALPHA_MARGIN.divergence && Math.abs(alpha - 1) > ALPHA_MARGIN.shannon;
    assume(isStable, "the closed forms cancel at this α");

    // The first mass determines the intercept of the line, and normalization then tests it.
    const member = family.at(theta);
    const a = alpha - 1;
    const first = member.probability(0) ** a;
    const sumMassPowers = (exponent: number) => sumPowers(first, -a * slope, exponent / a);
    const sumMasses = (perturbation: number) => sumPowers(first * (1 + perturbation), -a * slope, 1 / a);
    // For α > 2, the last positive mass is sensitive to rounding error in the first.
    const sensitivity = Math.abs(sumMasses(FIRST_MASS_ERROR) - sumMasses(-FIRST_MASS_ERROR));
    const terms = [-first / a, sumMassPowers(alpha) / alpha, 1 / (alpha * a)].map((term) => b * term);
    const expectedPower = Math.max(first - a * slope * j, 0);
    const expectedCumulant = terms[0] + terms[1] + terms[2] - shift;
    const size = Math.abs(terms[0]) + Math.abs(terms[2]);
    return [
      outside,
      equal("the masses sum to 1", sumMassPowers(1), 1, {
        size: 1 / Math.abs(a),
        error: SUM_TOLERANCE * (1 + 1 / Math.abs(a)) + sensitivity,
      }),
      checkIntegral("p_j^(α−1) is linear in j", member.probability(j) ** a, expectedPower, first),
      checkIntegral("C has its closed form", family.cumulant(theta), expectedCumulant, size),
    ];
  },
});

function checkShannonFamilies({ family, F, b }: PowerView, slope: number, j: number) {
  const success = -Math.expm1(-slope);
  const outcomes = naturals({ logWeight: (count) => -logGamma(count + 1) });
  const poisson = createFamily({ entropy: F, outcomes, statistic: (count) => count });
  return [
    checkIntegral("C is the geometric's", family.cumulant([-b * slope]), -b * Math.log(success), b),
    checkIntegral("p_j is geometric", family.at([-b * slope]).probability(j), success * Math.exp(-slope * j)),
    checkIntegral("with ν = 1/j!, C is b times the rate", poisson.cumulant([b * slope]), b * Math.exp(slope)),
  ];
}

/** Σ_j (start + step·j)₊^power. For step > 0, the tail is added by the Euler–Maclaurin formula. */
function sumPowers(start: number, step: number, power: number): number {
  const end = start + step * TERM_COUNT;
  let total = step > 0 ? end ** power * (0.5 - end / step / (power + 1) - (power * step) / (12 * end)) : 0;
  for (let j = TERM_COUNT - 1; j >= 0; j--) if (start + step * j > 0) total += (start + step * j) ** power;
  return total;
}
