// The operations on a family's outcomes that this package needs. Each kind of outcome space has an adapter.
import type { EntropyShape } from "@gefkit/entropy";
import type { Cumulant, MemberOrigin } from "@gefkit/family";

export interface SpaceAdapter {
  /** Validates a distribution, or takes that of a member. */
  validateDistribution(name: string, input: unknown): Distribution;
  /** Whether θ has the same member here as under `other`, a cumulant of the same dimension. */
  hasSameMember(other: Cumulant, theta: Float64Array): boolean;
  getShape(): EntropyShape;
  /** A positive length on the scale of each column. */
  getColumnWidths(): Float64Array;
  /** The dimension of the set of means; −1 if it is empty. */
  computeHullDimension(): number;
  /** Whether the mean is constant along some direction from θ. */
  isMeanStationary(theta: Float64Array): boolean;
}

interface Distribution {
  mean(): Float64Array;
  /** D^θ of this distribution. */
  relativeTo(theta: Float64Array): number;
  /** D_F of this distribution from a member of another family, or from a limit of members: neither has a θ here. */
  relativeToMember(name: string, member: unknown, origin: MemberOrigin): number;
}
