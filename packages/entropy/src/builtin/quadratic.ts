import { sumWeighted } from "@gefkit/numerics";
import type { Entropy, EntropyOptions } from "../entropy.ts";
import { createEntropy } from "../facade.ts";
import { validateEntropyOptions } from "../options.ts";
import { createPowerOracle } from "./power-oracle.ts";

/**
 * F(p) = b Σ p_i²/ν_i. Its argmax is a Euclidean projection onto the simplex (sparsemax, at b = ½), so
 * unlikely outcomes get exactly 0. Its scoring rule is Brier's.
 *
 * @example quadratic().argmax([2, 1, -3]) // [0.75, 0.25, 0]
 */
export function quadratic(options: EntropyOptions = {}): Entropy {
  const { scale, ...rest } = validateEntropyOptions("quadratic", options);
  const halfSquare = {
    alpha: 2,
    f: (u: number) => (u * u) / 2,
    sumValues: (p: Float64Array) => sumWeighted(p, p) / 2,
    derivativeAtOne: 1,
  };
  return createEntropy("quadratic", createPowerOracle(halfSquare, { ...rest, scale: 2 * scale }), {
    formula: "b Σ p²/ν",
    scale,
  });
}
