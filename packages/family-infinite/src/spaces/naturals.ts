import { ClenshawCurtisRule, createExactRule, type QuadratureRule } from "@gefkit/numerics";
import { InfiniteSpace } from "../family.ts";
import { HalfIntervalMap } from "../mesh/chart.ts";
import { CONTINUUM_THRESHOLD } from "../mesh/tail.ts";
import { type SpaceOptions, validateSpaceOptions } from "./options.ts";

/**
 * The counts 0, 1, 2, … The statistic and the weight are only ever called on integers.
 *
 * @example family({ entropy: shannon(), outcomes: naturals(), statistic: (j) => [j] }).fit([3]).probability(0) // 0.25
 */
export function naturals(options: SpaceOptions = {}): InfiniteSpace {
  const { points, logBase, mayUnderflow } = validateSpaceOptions("naturals", options, 0, Infinity);
  const marks = points.flatMap((point) => [Math.floor(point), Math.floor(point) + 1]);
  const halfIntervals = [new IntegerMap(0, 1, Infinity, 0)];
  const name = "{0, 1, 2, …}";
  return new InfiniteSpace([
    {
      name,
      low: 0,
      high: Infinity,
      isDiscrete: true,
      halfIntervals,
      breakpoints: marks,
      logBase,
      mayUnderflow,
    },
  ]);
}

/** Longer runs use the Euler–Maclaurin rule, which has negative weights at a length of 565. */
const MAX_DIRECT_TERMS = 600;

function roundPositions(positions: number[]): void {
  for (let i = 0; i < positions.length; i++) positions[i] = Math.round(positions[i]);
}

/** A panel includes `from` and excludes `to`. */
class IntegerMap extends HalfIntervalMap {
  override get isDiscrete(): boolean {
    return true;
  }

  override getNodeSpacing(): number {
    return 0;
  }

  override createRule(from: number, to: number): QuadratureRule {
    if (to - from <= MAX_DIRECT_TERMS && to < 2 ** 53)
      return createExactRule(Array.from({ length: to - from }, (_, i) => from + i));
    const isSum = from < CONTINUUM_THRESHOLD || to < 2 * from;
    return new ClenshawCurtisRule(from, to - 1, { minNodeSpacing: 1, isSum, snapNodes: roundPositions });
  }

  override findSplitPoint(from: number, to: number, position?: number): number | undefined {
    const splitPoint = Math.round(super.findSplitPoint(from, to, position) ?? from);
    return splitPoint > from && splitPoint < to ? splitPoint : undefined;
  }
}
