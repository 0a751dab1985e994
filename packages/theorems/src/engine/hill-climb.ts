// Finds the worst case of a bound, which random sampling rarely hits, by multi-start stochastic hill climbing with an
// adaptive step size.
import type { CaseSpace } from "./case-space.ts";
import { isFailure, runTrial, type Trial } from "./trial.ts";

const START_COUNT = 4;
/** The probability that a step perturbs one input and not all of them. */
const SINGLE_INPUT_PROBABILITY = 0.75;
/** A fraction of an input's range. It grows after an improvement, decays otherwise, and resets to 1 below `min`. */
const STEP_SIZE = { initial: 0.5, min: 1e-5, growth: 1.5, decay: 0.93 };

/** Maximizes `objective`, stopping at a failure. Half of `steps` go to the starts, and half to the best end point. */
export function maximizeViolation(space: CaseSpace, trials: readonly Trial[], steps: number): Trial {
  const compareTrials = (a: Trial, b: Trial) =>
    Number(isFailure(b)) - Number(isFailure(a)) || b.objective - a.objective;
  const ranked = trials.toSorted(compareTrials);
  // A step never changes the sizes, so prefer starts with distinct N.
  const bestPerSize = ranked.filter(
    ({ testCase }, s) => ranked.findIndex((other) => other.testCase.sizes.N === testCase.sizes.N) === s,
  );
  const starts = [...new Set([...bestPerSize, ...ranked])].slice(0, START_COUNT);
  const ends = starts.map((start) => runHillClimb(space, start, steps / 2 / starts.length));
  return runHillClimb(space, ends.sort(compareTrials)[0], steps / 2);
}

/** Takes random steps from `start`, and accepts those that do not decrease `objective`. */
function runHillClimb(space: CaseSpace, start: Trial, steps: number): Trial {
  const names = space.listUnpinned(space.statement.inputs);
  const context = space.getContext(start.testCase);
  let best = start;
  let stepSize = STEP_SIZE.initial;
  for (let step = 0; step < steps && names.length > 0 && !isFailure(best); step++) {
    const isSingle = space.random() < SINGLE_INPUT_PROBABILITY;
    const chosen = isSingle ? [names[Math.floor(space.random() * names.length)]] : names;
    const data = { ...best.testCase.data };
    for (const name of chosen)
      data[name] = space.generators[name].perturb(data[name], stepSize, space.random, context);
    const next = runTrial(space, { ...best.testCase, data });
    const factor = next.objective > best.objective ? STEP_SIZE.growth : STEP_SIZE.decay;
    if (next.objective >= best.objective || isFailure(next)) best = next;
    stepSize = stepSize < STEP_SIZE.min ? 1 : Math.min(stepSize * factor, 1);
  }
  return best;
}
