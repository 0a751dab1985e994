import type { Entropy } from "@gefkit/entropy";
import type { Family } from "./family.ts";

/** The options passed to `family` or `market` with the space. Only their keys are validated. */
export interface SpaceRequest {
  readonly entropy: Entropy;
  readonly statistic?: unknown;
  readonly columns?: readonly string[] | undefined;
}

/** The caller's names for the statistic and columns arguments, for error messages. */
export interface ArgumentNames {
  readonly statistic: string;
  readonly columns: string;
}

/**
 * An outcome space that is not enumerated. `family`, `market` and `learner` delegate to it to create the family.
 */
export abstract class OutcomeSpace<F extends Family = Family> {
  /** @internal */
  abstract createFamily(request: SpaceRequest, argumentNames: ArgumentNames): F;
}
