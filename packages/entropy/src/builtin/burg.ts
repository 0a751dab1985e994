import type { Entropy, EntropyOptions } from "../entropy.ts";
import { createEntropy } from "../facade.ts";
import { validateEntropyOptions } from "../options.ts";
import { createPowerOracle } from "./power-oracle.ts";

/**
 * F(p) = −b Σ ν_i log(p_i/ν_i). Fitting under it is empirical likelihood, and its divergence is
 * Itakura–Saito. F is infinite wherever a mass is 0, so its market has no worst-case loss.
 *
 * @example burg().argmax([0, 8 / 3]) // [0.25, 0.75]
 */
export function burg(options: EntropyOptions = {}): Entropy {
  const negativeLog = { alpha: 0, f: (u: number) => -Math.log(u), derivativeAtOne: -1 };
  const validated = validateEntropyOptions("burg", options);
  return createEntropy("burg", createPowerOracle(negativeLog, validated), {
    formula: "−b Σ ν log(p/ν)",
    scale: validated.scale,
  });
}
