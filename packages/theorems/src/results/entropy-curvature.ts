import { addScaled, copyTable, createUnitVector, findArgmax, findMaxAbs, getRow } from "@gefkit/numerics";
import { assume, sumNorms } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { distributions } from "../inputs/generators.ts";
import { estimateSlopes, getRelativeStep } from "../reference/differences.ts";
import { computeExactDot, createIdentity } from "../reference/exact.ts";
import { anEntropy } from "../subjects/entropy.ts";
import { onEntropy, smooth } from "../subjects/hypotheses.ts";

/** A mass closer than this to a bound is not perturbed. */
const MIN_DISTANCE_TO_BOUND = 1e-3;

export const entropyCurvature = defineStatement({
  id: "entropy-curvature",
  place: 320,
  statement: "Along the simplex, the Hessian of F is the Jacobian of its gradient.",
  routes: ["hessian", "finite differences of ∇F"],
  about: anEntropy,
  hypotheses: [smooth, onEntropy("F has no constraints", ({ domain }) => domain.constraints.length === 0)],
  inputs: { p: distributions({ positive: true }) },
  runs: 40,
  claims(view, { p }) {
    const { F, N, domain, exact } = view;
    const distances = p.map((mass, i) => Math.min(mass - domain.lower[i], domain.upper[i] - mass));
    // ∇F is defined up to a constant, so transfer mass from outcome `base`, and take derivatives relative to it.
    const base = findArgmax(distances);
    const others = [...p.keys()].filter((i) => i !== base && distances[i] > MIN_DISTANCE_TO_BOUND);
    assume(others.length > 0, "no mass is free to move");
    const getDirection = (i: number) => addScaled(createUnitVector(N, i), -1, createUnitVector(N, base));
    const subtractBase = (x: ArrayLike<number>) => Float64Array.from(others, (i) => x[i] - x[base]);
    const hessian = copyTable("The result of hessian", F.hessian(p));
    const relativeStep = getRelativeStep(view);
    return others.map((j) => {
      const step = relativeStep * distances[j];
      const { slopes, errors } = estimateSlopes((x) => subtractBase(F.gradient(x)), p, getDirection(j), step);
      const column = subtractBase(p.map((_, i) => getRow(hessian, i)[j] - getRow(hessian, i)[base]));
      const gradientSize = view.estimateSize(subtractBase(F.gradient(p))) + sumNorms(slopes);
      // The quadratic's gradient is linear.
      const getExactSlope = (vertex: number, i: number) =>
        exact && computeExactDot(exact.gradient(createUnitVector(N, vertex)), getDirection(i));
      return others.map((i, index) =>
        createIdentity(`∇²F along e_${i} − e_${base} and e_${j} − e_${base}`, column[index], slopes[index], {
          size: gradientSize / step + sumNorms(getRow(hessian, base)),
          error: findMaxAbs(errors) + relativeStep * findMaxAbs(slopes),
          getExact: () => getExactSlope(j, i)?.sub(getExactSlope(base, i) ?? 0),
        }),
      );
    });
  },
});
