import type { Entropy } from "@gefkit/entropy";

/** A rule's scores of a validated report; NaN where it has none. */
export type Scores = (p: Float64Array) => Float64Array;

/** The definition of a scoring rule. */
export interface RuleParts {
  /** Not validated: NaN where the rule gives none. */
  readonly scores: Scores;
  readonly size: number | undefined;
  /** The entropy that it was made from, if any. */
  readonly source?: Entropy;
  /** For the rule of a cost or a generator, which is proper by construction, and too noisy to search for misreports. */
  readonly convex?: { entropy(): Entropy; isStrict(): boolean };
}
