import { shannon } from "@gefkit/entropy";
import { type ConvergedMember, integrateAdaptively, type MissingMember } from "./adaptive.ts";
import { type Integrand, MeshFactory } from "./integrand.ts";
import { Link } from "./link.ts";

let shannonLink: Link | undefined;

/**
 * Ordinary integration, as the shannon member at θ = 0: its log-partition function is the log of the total
 * base measure, and its mean is the statistic's mean under the normalized base.
 */
export function integrateBase(integrand: Integrand): ConvergedMember | MissingMember {
  shannonLink ??= new Link(shannon());
  const model = { integrand: { ...integrand, underflowingTails: [] }, link: shannonLink };
  return integrateAdaptively(
    model,
    new MeshFactory(integrand, true).fullMesh,
    new Float64Array(integrand.columns),
  );
}
