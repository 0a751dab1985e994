// Extends a fit from a truncated domain to the whole space, where θ may lie on the boundary of the effective domain.

import type { Location } from "@gefkit/family";
import { dot } from "@gefkit/numerics";
import { type ConvergedMember, integrateAdaptively } from "./adaptive.ts";
import type { MeshFactory } from "./integrand.ts";
import type { Link } from "./link.ts";
import type { Mesh } from "./mesh/mesh.ts";
import { computeLeadingTerm, EXPONENT_TOLERANCE } from "./mesh/tail.ts";
import { computeScaledResidual, type FitTask, solveAndRefine, solveOnMesh } from "./solve.ts";
import { collectAsymptotics } from "./tail-divergence.ts";

/** The step in θ_j that tests whether θ is on the boundary of the effective domain. */
const BOUNDARY_PROBE_STEP = 1e-100;

export interface FitResult {
  /** For a boundary mean, it may belong to the family restricted to a face. */
  readonly member: ConvergedMember;
  readonly mesher: MeshFactory;
  readonly location: Location;
  /** "limit" if no finite θ gives it; "unattained" if no member has the mean and this is the nearest. */
  readonly kind: "member" | "limit" | "unattained";
}

/** Whether a boundary member is sparse, with θ small enough that rounding does not hide the normalizer. */
export function isThetaResolved(
  { scale, minSlope: lowSlope }: Link,
  { theta, integrator }: ConvergedMember,
  columnScales: Float64Array,
): boolean {
  const scoreRange = dot(theta.map(Math.abs), columnScales) / scale;
  return lowSlope > -Infinity && scoreRange < 1e9 * Math.abs(integrator.normalizer + lowSlope);
}

/** The largest growth exponent of column j over all tails. */
export function getGrowthExponent(mesh: Mesh, j: number): number {
  return collectAsymptotics(mesh).reduce(
    (max, { asymptotes }) => Math.max(max, asymptotes?.[j].power || 0),
    0,
  );
}

/**
 * If θ is outside the effective domain, the solution may lie on its boundary, with θ_j = 0 for the
 * fastest-growing columns, which are fixed one at a time: the exponential distribution in the family of (x,
 * x²), for example.
 */
export function extendToWholeSpace(
  task: FitTask,
  mesher: MeshFactory,
  fullMesh: Mesh,
  inner: ConvergedMember,
): FitResult | undefined {
  const getExponent = (j: number) => getGrowthExponent(fullMesh, j);
  const order = task.free.toSorted((a, b) => getExponent(b) - getExponent(a));
  let current: ConvergedMember | undefined = inner;
  for (let fixed = 0; current; fixed++) {
    const free = order.slice(fixed);
    const member = solveAndRefine({ ...task, free }, fullMesh, current.theta, false);
    if (member) return checkOptimality(task, mesher, member, order.slice(0, fixed));
    if (free.length === 0 || getExponent(free[0]) <= 0) break;
    const rest = { ...task, free: free.slice(1) };
    const guess: Float64Array = current.theta.map((x, j) => (j === free[0] ? 0 : x));
    current = solveAndRefine(rest, current.mesh, solveOnMesh(rest, current.mesh, guess).theta, true);
  }
  return undefined;
}

/**
 * The KKT test: a boundary θ is optimal if the residual of each unmatched moment points out of the domain.
 */
function checkOptimality(
  task: FitTask,
  mesher: MeshFactory,
  member: ConvergedMember,
  fixed: number[],
): FitResult | undefined {
  const unmatched = fixed.filter((j) => computeScaledResidual({ ...task, free: [j] }, member) > 1);
  if (unmatched.length === 0) return { member, mesher, location: "interior", kind: "member" };
  const isBlocked = (j: number) => {
    const residualSign = Math.sign(task.target[j] - member.mean[j]);
    const factors = [...member.theta.map((_, i) => (i === j ? residualSign : 0)), 0];
    const isDominant = collectAsymptotics(member.mesh).some((asymptotics) => {
      const { sign, power } = computeLeadingTerm(asymptotics, factors);
      const isSlower = (other: { power: number }, i: number) =>
        i === j || !(other.power > power - EXPONENT_TOLERANCE);
      return sign > 0 && asymptotics.asymptotes?.slice(0, -1).every(isSlower);
    });
    return (
      isDominant &&
      integrateAdaptively(task, mesher.fullMesh, member.theta.with(j, residualSign * BOUNDARY_PROBE_STEP))
        .value === Infinity
    );
  };
  return unmatched.every(isBlocked)
    ? { member, mesher, location: "interior", kind: "unattained" }
    : undefined;
}
