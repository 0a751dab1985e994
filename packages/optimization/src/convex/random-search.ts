// A lower bound on the supremum of any function, by seeded random search: a random step is kept if it increases f.
import { createRandom } from "@gefkit/numerics";

/** Step lengths are log-uniform from 2^minLogStep to 2^maxLogStep, for an f that varies on a scale of about 1. */
const SETTINGS = { maxIterations: 160, minLogStep: -6, maxLogStep: 3 };

/** The largest value found, starting at 0. Steps alternately move all coordinates and one. NaN values are skipped. */
export function maximizeByRandomSearch(f: (x: Float64Array) => number, dimension: number): number {
  const { maxIterations, minLogStep, maxLogStep } = SETTINGS;
  const random = createRandom(dimension);
  let best = new Float64Array(dimension);
  let maxValue = f(best) || 0;
  for (let iteration = 0; iteration < maxIterations && maxValue < Infinity; iteration++) {
    const step = 2 ** (maxLogStep - (maxLogStep - minLogStep) * random());
    const coordinate = iteration % 2 === 0 ? undefined : Math.floor(random() * dimension);
    const trial = best.map((x, j) => (j === (coordinate ?? j) ? x + step * (2 * random() - 1) : x));
    const value = f(trial);
    if (value > maxValue) [best, maxValue] = [trial, value];
  }
  return maxValue;
}
