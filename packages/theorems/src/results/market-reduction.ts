import type { RationalInput } from "@gefkit/exact";
import { market } from "@gefkit/market";
import { addScaled, shiftVector, sumWeighted } from "@gefkit/numerics";
import { equal, requireSubject } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { amounts, parameters } from "../inputs/generators.ts";
import { boundPriceError } from "../reference/differences.ts";
import { addExact, computeExactDot, createIdentity } from "../reference/exact.ts";
import { aMarket, computeMean, computeScores } from "../subjects/family.ts";

export const marketReduction = defineStatement({
  id: "market-reduction",
  place: 230,
  labels: ["FR Thm 4", "FR Eq 5"],
  statement:
    "A market with payoffs φ pays as the complete market of F does at the shares Φθ + t, for any t, exactly when its cost is the cumulant C. The prices there are p_θ.",
  correction: "Trades determine the cost only up to an additive constant.",
  routes: ["the market's quote", "the complete market's, and F at its prices"],
  about: aMarket,
  inputs: { theta: parameters(), bundle: parameters(), t: amounts() },
  runs: 60,
  claims(view, { theta, bundle, t }) {
    const { entropy } = view;
    requireSubject(entropy, "an entropy to compare the market with; pass { market, entropy }");
    const { F, N, exact } = entropy;
    const [q, lifted] = [computeScores(view, theta), computeScores(view, bundle)];
    const maker = view.createMarket(theta);
    const complete = market({ entropy: F, outcomes: N, shares: shiftVector(q, t) });
    const [quote, size] = [maker.quote(bundle), view.estimateSize(theta, bundle) + Math.abs(t)];
    const computePrimal = (shares: Float64Array) =>
      sumWeighted(F.argmax(shares), shares) - F.value(F.argmax(shares));
    const reduction = maker.family && maker.reduce();
    const boundError = boundPriceError(entropy.prices, q, size);
    const implied = computeMean(view, complete.prices());
    const computeExactCost = (shares: ArrayLike<RationalInput>) =>
      exact?.conjugate(view.rows.map((row) => computeExactDot(row, shares)));
    const getExact = () => computeExactCost(addExact(theta, 1, bundle))?.sub(computeExactCost(theta) ?? 0);
    const net = complete.quote(shiftVector(lifted, t)) - t;
    const primalQuote = computePrimal(addScaled(q, 1, lifted)) - computePrimal(q);
    return [
      createIdentity("the lifted trade costs t more, and pays t more", quote, net, { size, getExact }),
      createIdentity("the cost is that of F", quote, primalQuote, { size, getExact }),
      reduction &&
        equal("reduce() quotes the same", reduction.complete.quote(reduction.lift(bundle)), quote, { size }),
      entropy.shape.strictlyConvex &&
        Array.from(maker.prices(), (price, j) =>
          equal(`the price of security ${j}`, price, implied[j], {
            size: view.magnitudes[j],
            error: (relative) => N * view.magnitudes[j] * boundError(relative),
          }),
        ),
    ];
  },
});
