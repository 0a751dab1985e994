import { createInputError, validateNumber } from "@gefkit/numerics";
import { InfiniteSpace } from "../family.ts";
import { HalfIntervalMap } from "../mesh/chart.ts";
import { type SpaceOptions, validateSpaceOptions } from "./options.ts";

/**
 * The real numbers between two endpoints, either of which may be infinite. The statistic is never evaluated at
 * an endpoint or a breakpoint during integration, so it may be infinite there.
 *
 * @example
 * const gamma = family({ entropy: shannon(), outcomes: interval(0, Infinity), statistic: (x) => [x, Math.log(x)] });
 */
export function interval(low: number, high: number, options: SpaceOptions = {}): InfiniteSpace {
  if (!(validateNumber("low", low, "extended") < validateNumber("high", high, "extended")))
    throw createInputError(`low is ${low} and high is ${high}; put the lower end first, so that low < high.`);
  return createInterval("interval", low, high, options);
}

/**
 * The whole real line.
 *
 * @example family({ entropy: shannon(), outcomes: reals(), statistic: (x) => [x, x * x] }).fit([0, 1]).density(0.5)
 */
export function reals(options: SpaceOptions = {}): InfiniteSpace {
  return createInterval("reals", -Infinity, Infinity, options);
}

function createInterval(call: string, low: number, high: number, options: SpaceOptions): InfiniteSpace {
  const { points, logBase, mayUnderflow } = validateSpaceOptions(call, options, low, high);
  // Floats are densest at 0, and only a chart with its origin there can use that resolution.
  const origins = [low, high, ...points, ...(low < 0 && high > 0 ? [0] : [])].sort((a, b) => a - b);
  const halfIntervals: HalfIntervalMap[] = [];
  for (let i = 1; i < origins.length; i++) {
    const [left, right] = [origins[i - 1], origins[i]];
    const middle = left / 2 + right / 2;
    if (left < right && left > -Infinity)
      halfIntervals.push(new HalfIntervalMap(left, 1, middle - left, 2 * i));
    if (left < right && right < Infinity)
      halfIntervals.push(new HalfIntervalMap(right, -1, right - middle, 2 * i + 1));
  }
  return new InfiniteSpace([
    {
      name: `(${low}, ${high})`,
      low,
      high,
      isDiscrete: false,
      halfIntervals,
      breakpoints: [],
      logBase,
      mayUnderflow,
    },
  ]);
}
