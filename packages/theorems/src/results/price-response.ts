import { addScaled, copyTable, createUnitVector, findMaxAbs, getRow } from "@gefkit/numerics";
import { assume } from "../engine/claims.ts";
import { ROUNDING_TOLERANCE } from "../engine/evaluate.ts";
import { defineStatement } from "../engine/statement.ts";
import { scores } from "../inputs/generators.ts";
import { estimateSlopes, getRelativeStep } from "../reference/differences.ts";
import { createIdentity, differentiateExact } from "../reference/exact.ts";
import { anEntropy } from "../subjects/entropy.ts";
import { strictlyConvex } from "../subjects/hypotheses.ts";

export const priceResponse = defineStatement({
  id: "price-response",
  place: 330,
  statement:
    "Away from kinks, the Hessian of the conjugate is the Jacobian of the prices: ∂²C/∂q_i∂q_j = ∂p_i/∂q_j.",
  routes: ["conjugateHessian", "finite differences of the prices"],
  about: anEntropy,
  hypotheses: [strictlyConvex],
  inputs: { q: scores({ reach: 10 }) },
  runs: 40,
  claims(view, { q }) {
    const { F, N, exact, prices } = view;
    const hessian = copyTable("The result of conjugateHessian", F.conjugateHessian(q));
    const relativeStep = getRelativeStep(view);
    const step = relativeStep * view.unit;
    const estimateColumns = (h: number) =>
      Array.from(q, (_, j) => estimateSlopes(prices, q, createUnitVector(N, j), h));
    const [columns, coarse] = [estimateColumns(step), estimateColumns(2 * step)];
    const maxSlope = Math.max(...columns.map(({ slopes }) => findMaxAbs(slopes)));
    // At a tie both one-sided differences may have the same error, which only a second step size detects.
    const changes = columns.map(({ slopes }, j) => findMaxAbs(addScaled(slopes, -1, coarse[j].slopes)));
    const truncation = Math.max(...columns.map(({ errors }, j) => findMaxAbs(errors) + changes[j]));
    const size = (1 + view.estimateSize(q) * maxSlope) / step;
    assume(!(truncation > maxSlope / 100 + ROUNDING_TOLERANCE / step), "the truncation error is too large");
    return columns.map(({ slopes }, j) =>
      Array.from(slopes, (slope, i) =>
        createIdentity(`entry ${i}, ${j} of ∇²C is ∂p_i/∂q_j`, getRow(hessian, i)[j], slope, {
          size,
          error: truncation + relativeStep * maxSlope,
          getExact: () => exact && differentiateExact(exact, q, j)[i],
        }),
      ),
    );
  },
});
