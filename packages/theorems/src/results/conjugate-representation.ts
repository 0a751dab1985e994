import { sumWeighted } from "@gefkit/numerics";
import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { distributions, scores } from "../inputs/generators.ts";
import { certifyArgmax, checkSegment } from "../reference/certificate.ts";
import { createIdentity } from "../reference/exact.ts";
import { anEntropy } from "../subjects/entropy.ts";
import { RAW_NAME } from "../subjects/raw.ts";

export const conjugateRepresentation = defineStatement({
  id: "conjugate-representation",
  place: 10,
  labels: ["CV Lemma 4", "CV Cor 1", "FR Def 1", "FR Lemma 1"],
  statement:
    "The cost C is the Fenchel conjugate of F: F(p) + C(q) ≥ p·q, with equality at the prices p = p(q).",
  routes: ["the conjugate and the argmax", "a certificate of optimality from F and ∇F"],
  about: anEntropy,
  inputs: { q: scores(), rival: distributions() },
  isCircular: ({ F }) => F.name === RAW_NAME,
  claims(view, { q, rival }) {
    const { F, exact } = view;
    const [p, cost] = [view.prices(q), F.conjugate(q)];
    const computeObjective = (r: Float64Array) => sumWeighted(r, q) - F.value(r);
    const size = view.estimateSize(q, cost);
    const solution = F.maximize(q);
    return [
      createIdentity("C(q) = p·q − F(p)", cost, computeObjective(p), {
        size,
        getExact: () => exact?.conjugate(q),
      }),
      certifyArgmax(view, q, p, size),
      checkSegment(view, q, p, rival, size),
      equal("maximize agrees with conjugate", solution.conjugate, cost, { size }),
      equal("maximize attains the conjugate", computeObjective(solution.distribution), cost, { size }),
    ];
  },
});
