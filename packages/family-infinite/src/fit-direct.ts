// The fast path of a fit: from the initial guess on a graded mesh of the whole space, alternates quasi-Newton
// solves with refinement. The result passes the usual error tests. On failure, fit.ts uses truncated domains.

import { AdaptiveIntegrator, type ConvergedMember } from "./adaptive.ts";
import { buildGradedMesh } from "./grading.ts";
import { estimateLocationScale, fitInitialTheta } from "./initial-guess.ts";
import type { Breakpoints, MeshFactory } from "./integrand.ts";
import { DiscretizedMember } from "./nodes.ts";
import {
  canUseQuasiNewton,
  computeScaledResidual,
  type FitTask,
  isCertifiedInterior,
  RESIDUAL_TOLERANCE,
  solveByQuasiNewton,
} from "./solve.ts";
import { collectAsymptotics } from "./tail-divergence.ts";

const MAX_SOLVES = 30;

/** The member with the target mean, and whether the target is certified interior to the convex hull. */
export function fitDirectly(
  task: FitTask,
  mesher: MeshFactory,
  crossings: Breakpoints,
): { member: ConvergedMember; isCertified: boolean } | undefined {
  const { integrand, link, target } = task;
  const guesses = integrand.coordinates.map((coordinate, axis) =>
    estimateLocationScale(coordinate, crossings[axis]),
  );
  if (!canUseQuasiNewton(task) || !guesses.every((guess) => guess !== undefined)) return undefined;
  let { theta, normalizer } = fitInitialTheta(task, guesses, target);
  let integrator = new AdaptiveIntegrator(task, theta, { centre: target });
  if (!Number.isFinite(normalizer) || integrator.hasDivergentTail(collectAsymptotics(mesher.getAxisMesh(0))))
    return undefined;
  let mesh = mesher.buildRefinedMesh((coordinate, axis) => buildGradedMesh(coordinate, guesses[axis], link));

  for (let solveCount = 0; solveCount < MAX_SOLVES; solveCount++) {
    const { nodes } = new DiscretizedMember(task, integrator.scorer.scoreMesh(mesh));
    const found = solveByQuasiNewton(task, nodes, theta, normalizer);
    if (!found) return undefined;
    ({ theta, normalizer } = found);
    integrator = new AdaptiveIntegrator(task, theta, { centre: target });
    // Splitting an outer cell creates coarse fibers, which would mislead the solver until they are refined.
    const state =
      mesh.createFiber && solveCount > 0
        ? integrator.integrate(mesh, normalizer)
        : integrator.refineOnce(mesh, normalizer);
    if (!("value" in state)) mesh = state;
    else if (!state.mesh) return undefined;
    else if (state.mesh !== mesh) mesh = state.mesh;
    else {
      if (state.failureReason) return undefined;
      if (computeScaledResidual(task, state, nodes) <= RESIDUAL_TOLERANCE)
        return { member: state, isCertified: isCertifiedInterior(task, state, nodes, found.masses) };
      // Another solve helps only if it has nodes that this one excluded.
      if (state.discretized.nodes.scores.length === nodes.scores.length) return undefined;
    }
  }
  return undefined;
}
