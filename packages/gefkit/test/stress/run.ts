import { drawConjugateCase, drawStepCase } from "./entropy-cases.ts";
import { drawBoundaryCase, drawMemberCase, drawNearBoundaryCase, drawVerdictCase } from "./fit-cases.ts";
import { createGenerator } from "./generators.ts";

const caseGenerators = [
  drawConjugateCase,
  drawStepCase,
  drawMemberCase,
  drawBoundaryCase,
  drawNearBoundaryCase,
  drawVerdictCase,
];

/** An error above its tolerance is a wrong result. */
export const tolerances = {
  argmax: 1e-13,
  conjugate: 1e-13,
  increment: 1e-11,
  divergence: 1e-10,
  fit: 1e-9,
  moments: 1,
  verdict: 0,
};

/** Runs the cases numbered from `first`. A case's number is its seed. */
export function runStressCases(first, count, onFailure = () => {}) {
  const summary = { cases: count, wrong: 0, notConverged: 0, worst: {}, worstCase: {}, slowestMs: 0 };
  for (let seed = first; seed < first + count; seed++) {
    const drawCase = caseGenerators[seed % caseGenerators.length];
    const { input, computeErrors } = drawCase(createGenerator(seed));
    const start = performance.now();
    try {
      const errors = Object.entries(computeErrors());
      for (const [name, error] of errors) {
        if (error <= summary.worst[name]) continue;
        summary.worst[name] = error;
        summary.worstCase[name] = seed;
      }
      const failures = errors.filter(([name, error]) => !(error <= tolerances[name]));
      if (failures.length > 0) {
        summary.wrong++;
        onFailure({ seed, kind: drawCase.name, reason: failures.join(" "), input });
      }
    } catch (error) {
      summary[error.code === "not-converged" ? "notConverged" : "wrong"]++;
      onFailure({ seed, kind: drawCase.name, reason: error.message, input });
    }
    summary.slowestMs = Math.max(summary.slowestMs, Math.round(performance.now() - start));
  }
  return summary;
}
