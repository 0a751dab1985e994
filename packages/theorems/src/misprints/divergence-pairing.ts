import { shannon, tilt } from "@gefkit/entropy";
import { family } from "@gefkit/gefkit";
import { scaleVector } from "@gefkit/numerics";
import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { addExact } from "../reference/exact.ts";
import { aFiniteFamily, computeScores } from "../subjects/family.ts";

export const divergencePairing = defineStatement({
  id: "printed-divergence-pairing",
  place: 30,
  labels: ["FR Thm 2 as printed"],
  statement: "A Bregman divergence determines its cumulant.",
  correction:
    "Generators that differ by an affine term share a divergence, but not a cumulant: see bregman-bijection.",
  routes: ["the cumulant of G", "that of G(v) + slope·v"],
  about: aFiniteFamily,
  example: shannon,
  inputs: { theta: parameters(), slope: parameters() },
  claims(view, { theta, slope }) {
    const entropy = tilt(view.entropy.F, computeScores(view, slope));
    const tilted = family({ entropy, statistic: view.rows });
    const zero = theta.map(() => 0);
    const increment = view.family.increment(zero, theta);
    return equal("the two cumulants have equal increments", increment, tilted.increment(zero, theta), {
      size: view.estimateSize(theta, slope),
      exact() {
        const exact = view.exact();
        const computeIncrement = (from: Float64Array) =>
          exact?.cumulant(addExact(from, 1, theta)).sub(exact.cumulant(from));
        const [left, right] = [computeIncrement(zero), computeIncrement(scaleVector(-1, slope))];
        return left && right && [left, right];
      },
    });
  },
});
