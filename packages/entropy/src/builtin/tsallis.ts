import { invertLink, validateNumber } from "@gefkit/numerics";
import type { Entropy, EntropyOptions } from "../entropy.ts";
import { createEntropy } from "../facade.ts";
import { validateEntropyOptions } from "../options.ts";
import { computeDeformedExpm1 } from "../separable/power.ts";
import { createPowerOracle } from "./power-oracle.ts";
import { createShannonOracle } from "./shannon.ts";

/**
 * F(p) = b Σ ν_i (u_i^α − u_i)/(α(α − 1)) with u = p/ν, for any α > 0. Its argmax is α-entmax: heavy-tailed
 * below α = 1, the softmax at 1, and sparse above.
 *
 * @example tsallis(2).argmax([-2, 0, 0.5]) // [0, 0.25, 0.75]
 */
export function tsallis(alpha: number, options: EntropyOptions = {}): Entropy {
  const name = `tsallis(${validateNumber("alpha", alpha, "divisor")})`;
  const validated = validateEntropyOptions("tsallis", options);
  const { scale, measure } = validated;
  const metadata = { formula: "b Σ ν (u^α − u)/(α(α − 1)), where u = p/ν", scale, measure };
  if (alpha === 1) return createEntropy(name, createShannonOracle(validated), metadata);
  const f = (u: number) => (u === 0 ? 0 : (u * computeDeformedExpm1(alpha - 1, Math.log(u))) / alpha);
  const sumValues = (p: Float64Array) => invertLink({ exponent: alpha - 1, origin: 1 }, p) / alpha;
  return createEntropy(
    name,
    createPowerOracle({ alpha, f, sumValues, derivativeAtOne: 1 / alpha }, validated),
    metadata,
  );
}
