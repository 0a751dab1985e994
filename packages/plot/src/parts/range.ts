// Plot ranges and sample points for distributions on infinite spaces, from their quantiles.
import { createLinspace } from "./downsample.ts";

export interface Quantiles {
  quantile(p: number): number;
}

/**
 * A range with nearly all the mass of each member, truncated where a heavy tail would compress the rest. It extends
 * beyond the supports only to reach `minWidth`.
 */
export function computePlotRange(members: readonly Quantiles[], minWidth = 0): [number, number] {
  const ranges = members.map((member) => {
    const quantiles = [0, 0.002, 0.1, 0.9, 0.998, 1].map((p) => member.quantile(p));
    const [start, lowerTail, lowerDecile, upperDecile, upperTail, end] = quantiles;
    const maxExtension = Math.max(upperDecile - lowerDecile, minWidth);
    const low = Math.max(lowerTail, lowerDecile - maxExtension);
    const high = Math.min(upperTail, upperDecile + maxExtension);
    const padding = 0.1 * (high - low);
    return [Math.max(start, low - padding), Math.min(end, high + padding)];
  });
  const low = Math.min(...ranges.map(([start]) => start));
  return [low, Math.max(low + minWidth, ...ranges.map(([, end]) => end))];
}

/** Ascending points across [low, high], denser on the member's own range if that is narrow. */
export function chooseSamplePoints(member: Quantiles, low: number, high: number): number[] {
  const [start, end] = computePlotRange([member]);
  const supportEnds = [member.quantile(0), member.quantile(1)];
  const refinement = end - start < (high - low) / 2 ? createLinspace(start, end, 120) : [];
  const points = [...createLinspace(low, high, 300), ...refinement, ...supportEnds];
  return points.filter((x) => x >= low && x <= high).sort((a, b) => a - b);
}
