import { addScaled } from "@gefkit/numerics";
import type { Polytope } from "@gefkit/optimization";
import type { ErrorCheck } from "../accuracy.ts";
import { createGeneralOracle } from "../general/oracle.ts";
import type { EntropyOracle, EntropyShape } from "../oracle.ts";

/** A sum with a non-separable part, solved as a general convex function. */
export function createGeneralSumOracle(
  parts: readonly EntropyOracle[],
  size: number | undefined,
  getShape: (size: number) => Omit<EntropyShape, "steep">,
): EntropyOracle {
  const getDomain = (count: number) => parts.map((part) => part.getDomain(count)).reduce(intersectPolytopes);
  const gradient = (p: Float64Array, check?: ErrorCheck) =>
    parts.map((part) => part.gradient(p, check)).reduce(addVectors);
  const hessian = (p: Float64Array, check?: ErrorCheck) => ({
    data: parts.map((part) => part.hessian(p, check).data).reduce(addVectors),
    rows: p.length,
    columns: p.length,
  });
  const oracle = createGeneralOracle({
    size,
    getDomain,
    value: (p) => parts.reduce((total, part) => total + part.value(p), 0),
    gradient: (p) => gradient(p, "none"),
    hessian: (p) => hessian(p, "none"),
    assertAccurateAt(p, derivative) {
      for (const part of parts) if (!part.getShape(p.length).proved) part[derivative](p, "mean");
    },
    getShape(count) {
      // A steep part makes the sum steep only if no other part restricts its domain.
      const sumDomain = getDomain(count);
      const steep = parts.some(
        (part) => part.getShape(count).steep && isSameDomain(part.getDomain(count), sumDomain),
      );
      return { ...getShape(count), steep };
    },
  });
  // The parts' own divergences are more accurate than one derived from the sum's values and gradients.
  return {
    ...oracle,
    gradient,
    hessian,
    divergence: (p, r) => parts.reduce((total, part) => total + part.divergence(p, r), 0),
  };
}

function addVectors(a: Float64Array, b: Float64Array): Float64Array {
  return addScaled(a, 1, b);
}

function intersectPolytopes(a: Polytope, b: Polytope): Polytope {
  return {
    lower: a.lower.map((x, i) => Math.max(x, b.lower[i])),
    upper: a.upper.map((x, i) => Math.min(x, b.upper[i])),
    constraints: [...a.constraints, ...b.constraints],
  };
}

function isSameDomain(partDomain: Polytope, sumDomain: Polytope): boolean {
  return (
    partDomain.constraints.length === sumDomain.constraints.length &&
    partDomain.lower.every(
      (x, i) => x === sumDomain.lower[i] && Math.min(partDomain.upper[i], 1) <= sumDomain.upper[i],
    )
  );
}
