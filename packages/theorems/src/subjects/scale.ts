import { estimateLiquidity } from "@gefkit/cost-functions";
import { sumNorms } from "../engine/claims.ts";
import { roundToPowerOfTen } from "../inputs/numeric.ts";
import { catchErrors, type RawFunction } from "./raw.ts";

/** Chosen so that the unit of an LMSR is its liquidity parameter b. */
const LIQUIDITY_SCALES_PER_UNIT = 3;

/** Returns the cost's `unit`, and `base`: the magnitude of its terms at zero shares, where they may cancel. */
export function estimateScale(cost: RawFunction, ranges: Float64Array): { unit: number; base: number } {
  const unit = roundToPowerOfTen(
    catchErrors(() => LIQUIDITY_SCALES_PER_UNIT * estimateLiquidity(cost, ranges)) ?? 1,
  );
  return { unit, base: sumNorms(unit, catchErrors(() => Number(cost(ranges.map(() => 0)))) ?? 0) };
}
