// The families on the real line and on the natural numbers whose members have closed forms.
import { type Entropy, getEntropyOracle, type PowerGenerator } from "@gefkit/entropy";
import { InfiniteFamily, type InfiniteSpace } from "@gefkit/family-infinite";
import { family } from "@gefkit/gefkit";
import { type Claim, equal, requireSubject } from "../engine/claims.ts";
import { memoize } from "../engine/memoize.ts";
import type { Adapter, View } from "../engine/statement.ts";
import { getAlpha } from "./entropy.ts";
import { getOrigin, type Subject } from "./subject.ts";

/** A tenth of the documented relative accuracy of a member's integrals. */
const QUADRATURE_TOLERANCE = 1e-10;

export interface PowerView extends View {
  readonly family: InfiniteFamily;
  readonly F: Entropy;
  readonly alpha: number;
  /** F is b times tsallis(α), plus `shift`. */
  readonly b: number;
  readonly shift: number;
}

/** The subject itself if it is this family, and otherwise this family under the subject's entropy. */
export function aPowerFamily(outcomes: InfiniteSpace, statistic: (x: number) => number[]) {
  const isSameFamily = (candidate: unknown): candidate is InfiniteFamily =>
    candidate instanceof InfiniteFamily &&
    candidate.outcomes.name === outcomes.name &&
    !candidate.outcomes.coordinates[0].logBase &&
    [1, 2, 7, 1000].every((x) => candidate.statistic(x).join() === statistic(x).join());
  const getView = memoize((subject: Subject): PowerView => {
    const F = subject.entropy ?? subject.family?.entropy;
    requireSubject(F, "an entropy");
    const { oracle: engine } = getOrigin(F);
    const alpha = getAlpha(engine);
    const { terms } = getEntropyOracle(F);
    requireSubject(
      alpha && terms && !terms.measure,
      "shannon, quadratic or tsallis, with no measure, bounds or overridden methods",
    );
    const b = terms.scale;
    return {
      family: isSameFamily(subject.family) ? subject.family : family({ entropy: F, outcomes, statistic }),
      F,
      alpha,
      b,
      shift: b * (terms.generator as PowerGenerator).value(1),
      accuracy: 0,
      unit: b,
      maxScore: subject.maxScore,
    };
  });
  return { createView: getView } satisfies Adapter<PowerView>;
}

/** The claim that a quadrature result equals its closed form. */
export function checkIntegral(name: string, left: number, right: number, size = 0): Claim {
  return equal(name, left, right, { size, error: QUADRATURE_TOLERANCE * (size + Math.abs(right)) });
}
