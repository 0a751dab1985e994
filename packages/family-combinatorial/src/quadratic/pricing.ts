// G(v) = ‖v‖²/2 on any hull: the prices are the point of the hull nearest to the scores.

import type { Location } from "@gefkit/family";
import { type DenseMatrix, dot, sumWeighted } from "@gefkit/numerics";
import type { Law, Pricing, State } from "../pricing.ts";

/** The nearest point v to the scores y. The normal there is r = y − v. */
export interface Projection {
  readonly point: Float64Array;
  /** As in `State`. */
  readonly scores: Float64Array;
  readonly law?: Law;
  /** The projector onto the directions in which v can move. */
  jacobian(): DenseMatrix;
  /** Solved for the change itself, which so has full relative accuracy however short the step. */
  move(step: Float64Array): Displacement;
}

export interface Displacement {
  /** The new point v′, and Δ = v′ − v. */
  readonly point: Float64Array;
  readonly change: Float64Array;
  /** −r·Δ and r′·Δ. Neither is negative, and both are exactly 0 within a face. */
  readonly oldNormalGap: number;
  readonly newNormalGap: number;
}

export interface Hull {
  readonly dimension: number;
  /** Whether the same number of securities pay on every outcome. */
  readonly hasFixedSum: boolean;
  project(theta: Float64Array, unit: number): Projection;
  locate(prices: Float64Array): Location;
}

export function createQuadraticPricing(hull: Hull): Pricing {
  return {
    term: { value: (v) => (v * v) / 2, slope: (v) => v },
    at: (theta, unit) => toState(hull.project(theta, unit)),
    invertPrices: (prices) => prices,
    locatePrices: (prices) => hull.locate(prices),
    boundCurvature: (low, high) =>
      hull.dimension * (hull.hasFixedSum ? (high - low) / 2 : Math.max(-low, high)) ** 2,
  };
}

function toState(projection: Projection): State {
  const { point: prices, scores, law } = projection;
  const value = sumWeighted(prices, prices) / 2;
  return {
    prices,
    scores,
    law,
    anchor: prices,
    surplus: -value,
    generator: () => value,
    hessian: () => projection.jacobian(),
    // Computed from the new prices, so that an arbitrarily large sale causes no cancellation.
    increment(step) {
      const { point, change, oldNormalGap } = projection.move(step);
      return sumWeighted(point, step) - (dot(change, change) / 2 + oldNormalGap);
    },
    divergence(step) {
      const { change, newNormalGap } = projection.move(step);
      return dot(change, change) / 2 + newNormalGap;
    },
  };
}
