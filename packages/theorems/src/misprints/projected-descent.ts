import { quadratic } from "@gefkit/entropy";
import { addScaled } from "@gefkit/numerics";
import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { losses, rates } from "../inputs/generators.ts";
import { boundPriceError } from "../reference/differences.ts";
import { addExact, playExact } from "../reference/exact.ts";
import { anEntropy } from "../subjects/entropy.ts";
import { smooth } from "../subjects/hypotheses.ts";

export const projectedDescent = defineStatement({
  id: "projected-descent",
  place: 80,
  labels: ["CV §6 with projected steps"],
  statement: "A market's prices are those of descent that projects after every step: w ← p(∇F(w) − εℓ).",
  correction: "Only lazy descent, which projects the total, is the quadratic market: see market-is-ftrl.",
  routes: ["a step and a projection in each round", "the market's prices"],
  about: anEntropy,
  hypotheses: [smooth],
  example: quadratic,
  inputs: { losses: losses(), rate: rates() },
  claims({ F, N, exact, estimateSize }, { losses, rate }) {
    const zero = new Float64Array(N);
    const start = F.argmax(zero);
    const stepped = losses.reduce((w, loss) => F.argmax(addScaled(F.gradient(w), -rate, loss)), start);
    const q = losses.reduce((shares, loss) => addScaled(shares, -rate, loss), zero);
    const error = boundPriceError((shares) => F.argmax(shares), q, losses.length * estimateSize(q));
    return Array.from(F.argmax(q), (price, i) =>
      equal(`the weight of expert ${i}`, stepped[i], price, {
        size: 1,
        error,
        exact() {
          if (!exact) return undefined;
          let w = exact.argmax(zero);
          for (const loss of losses) w = exact.argmax(addExact(exact.gradient(w), -rate, loss));
          return [w[i], playExact(exact, rate, losses).weights[losses.length][i]];
        },
      }),
    );
  },
});
