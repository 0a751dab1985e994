import { clamp, type SteppedLink } from "@gefkit/numerics";
import type { ScalarGenerator } from "./generator.ts";

/** F(p) = scale · Σ ν_i f_i(p_i/ν_i) + tilt·p. An outcome with ν_i = 0 gets no mass. */
export interface SeparableTerms {
  readonly scale: number;
  /** ν, or undefined for ν = 1 on any number of outcomes. */
  readonly measure: Float64Array | undefined;
  /** One f for all outcomes, or one each. */
  readonly generator: ScalarGenerator | readonly ScalarGenerator[];
  readonly tilt?: Float64Array;
}

export function getGenerator({ generator }: SeparableTerms, i: number): ScalarGenerator {
  return "lower" in generator ? generator : generator[i];
}

export function getMeasureWeight({ measure }: SeparableTerms, i: number): number {
  return measure === undefined ? 1 : measure[i];
}

export function computeDensity(terms: SeparableTerms, p: Float64Array, i: number): number {
  const { lower, upper } = getGenerator(terms, i);
  return clamp(p[i] === 0 ? 0 : p[i] / getMeasureWeight(terms, i), lower, upper);
}

/** The link function, if the SIMD kernels apply to every outcome. */
export function getLink({ generator }: SeparableTerms): SteppedLink | undefined {
  return "lower" in generator ? generator.link : undefined;
}

/** The terms restricted to `outcomes`. */
export function restrictTerms(
  { scale, measure, generator, tilt }: SeparableTerms,
  outcomes: readonly number[],
): SeparableTerms {
  const selectEntries = (vector?: Float64Array) => vector && Float64Array.from(outcomes, (i) => vector[i]);
  return {
    scale,
    measure: selectEntries(measure),
    generator: "lower" in generator ? generator : outcomes.map((i) => generator[i]),
    tilt: selectEntries(tilt),
  };
}

/** `terms` if they are shannon's, with any scale and measure and with no bounds or tilt. */
export function getShannonTerms(terms: SeparableTerms | undefined): SeparableTerms | undefined {
  return terms && !terms.tilt && getUnboundedLink(terms)?.exponent === 0 ? terms : undefined;
}

/** The scale b, if the argmax is just softmax(q/b). */
export function getSoftmaxScale(terms: SeparableTerms | undefined): number | undefined {
  return terms?.measure ? undefined : getShannonTerms(terms)?.scale;
}

/** The link, where there are also no bounds. */
export function getUnboundedLink(terms: SeparableTerms): SteppedLink | undefined {
  const link = getLink(terms);
  return link?.lower === 0 && link.upper === Infinity ? link : undefined;
}
