import { shannon } from "@gefkit/entropy";
import { computeExtent, scaleVector, sum, validateNumber, validateOptions } from "@gefkit/numerics";
import { Learner } from "./learner.ts";
import { createExpertProblem, type ExpertOptions, validateRange } from "./problem.ts";
import { type Bound, createInfiniteBound } from "./schedule.ts";

export class Leader extends Learner {
  /** Follow-the-leader is the limit of follow-the-regularized-leader as the rate grows. */
  rate(): number {
    return Infinity;
  }

  bound(rounds: number = this.rounds()): Bound {
    return createInfiniteBound(validateNumber("rounds", rounds, "count"));
  }

  restart(): Leader {
    return new Leader(this.problem);
  }

  protected computeWeights(): Float64Array {
    const totals = this.epochTotals.values;
    const { min: least } = computeExtent(totals);
    const leaders = totals.map((total) => Number(total === least));
    return scaleVector(1 / sum(leaders), leaders);
  }
}

/** Uniform weights on the experts of minimum cumulative loss. Regret can be linear: see `alternatingLosses`. */
export function followTheLeader(options: ExpertOptions): Leader {
  const { experts, range } = validateOptions("followTheLeader", options, ["experts", "range"]);
  // The entropy only defines the feasible set, which is the whole simplex.
  return new Leader(createExpertProblem(shannon(), experts, validateRange(range)));
}
