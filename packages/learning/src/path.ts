import { Displayable, VIEW, type View } from "@gefkit/display";
import { assertWithinLimit } from "@gefkit/numerics";

/** A learner's state after one round. */
export interface PathRow {
  /** Counted from 1, at the learner's start. */
  readonly round: number;
  readonly rate: number;
  /** The learner's loss in this round. */
  readonly loss: number;
  /** The regret over all rounds so far, and the bound on it. */
  readonly regret: number;
  readonly bound: number;
}

export interface WeightRow {
  readonly round: number;
  readonly expert: string;
  readonly weight: number;
}

/** A learner's trajectory: each column has one entry per round. See `PathRow`. */
export class Path extends Displayable {
  /** The weights played in each round, before its losses were seen. */
  readonly weights: Float64Array[] = [];
  readonly rate: Float64Array;
  readonly loss: Float64Array;
  readonly regret: Float64Array;
  readonly bound: Float64Array;
  readonly #firstRound: number;
  readonly #names: readonly string[] | undefined;

  /** @internal */
  constructor(firstRound: number, rounds: number, names: readonly string[] | undefined) {
    super();
    this.rate = new Float64Array(rounds);
    this.loss = new Float64Array(rounds);
    this.regret = new Float64Array(rounds);
    this.bound = new Float64Array(rounds);
    this.#firstRound = firstRound;
    this.#names = names;
  }

  /** @internal */
  [VIEW](): View {
    const getRow = (t: number) => Object.values(this.#getRow(t));
    const columns = ["round", "rate", "loss", "regret", "bound"];
    return { title: "A learner's path", tables: [{ columns, length: this.loss.length, row: getRow }] };
  }

  /** One row per round, for plotting or export. */
  rows(): PathRow[] {
    return Array.from(this.loss, (_, t) => this.#getRow(t));
  }

  #getRow(t: number): PathRow {
    const { rate, loss, regret, bound } = this;
    return { round: this.#firstRound + t, rate: rate[t], loss: loss[t], regret: regret[t], bound: bound[t] };
  }

  /** One row per round and expert. */
  weightRows(): WeightRow[] {
    assertWithinLimit("items", "The list of weights", this.weights.length * (this.weights[0]?.length ?? 0));
    return this.weights.flatMap((weights, t) =>
      Array.from(weights, (weight, i) => ({
        round: this.#firstRound + t,
        expert: this.#names?.[i] ?? String(i),
        weight,
      })),
    );
  }
}
