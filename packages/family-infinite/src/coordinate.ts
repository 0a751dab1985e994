import type { HalfIntervalMap } from "./mesh/chart.ts";

/** One coordinate of an infinite outcome space. */
export interface CoordinateDomain {
  readonly name: string;
  readonly low: number;
  readonly high: number;
  /** Whether the outcomes are the nonnegative integers. */
  readonly isDiscrete: boolean;
  /** The charts that cover the domain and supply its quadrature rules. */
  readonly halfIntervals: readonly HalfIntervalMap[];
  /** In addition to the origins of the charts. */
  readonly breakpoints: readonly number[];
  /** The logarithm of the base density; undefined for 1. */
  readonly logBase: ((x: number) => number) | undefined;
  /** Whether the base was given as a density and not as its logarithm, so that 0 may be an underflow. */
  readonly mayUnderflow: boolean;
}

/** The log base density at x or, on a product, at (x, y). */
export function getLogBase([first, second]: readonly CoordinateDomain[], x: number, y: number): number {
  return (first.logBase?.(x) ?? 0) + (second?.logBase?.(y) ?? 0);
}

export function isInDomain({ low, high, isDiscrete }: CoordinateDomain, x: number): boolean {
  return x >= low && x <= high && (isDiscrete ? Number.isInteger(x) : Number.isFinite(x));
}
