// The form shared by the papers' results, their misprints and a user's conjectures.
import type { Generators, Scale, Sizes, ValuesOf } from "../inputs/generator.ts";
import type { Subject } from "../subjects/subject.ts";
import type { Claim } from "./claims.ts";

/** A subject converted to the interface that one kind of statement uses, at a fixed number of outcomes. */
export interface View extends Scale {
  /** The subject's own relative error, beyond rounding. */
  readonly accuracy: number;
  /** The relative error of the checker's own evaluation of the subject, if it exceeds rounding error. */
  readonly resolution?: number;
}

/** Converts a subject to one kind of view, or throws `NotApplicableError`. */
export interface Adapter<V extends View> {
  /** Extra inputs that the conversion needs, such as a statistic to build a family from an entropy. */
  inputs?(subject: Subject): Generators;
  createView(subject: Subject, sizes: Sizes, drawn: Record<string, unknown>): V;
}

export interface Hypothesis<V> {
  /** Completes "It assumes that …". */
  readonly text: string;
  readonly isMet: (view: V) => boolean;
}

/** The public description of a statement. */
export interface Listing {
  readonly id: string;
  /** Its names in the papers, such as "CV Thm 2". `check` takes any of them. */
  readonly labels: readonly string[];
  readonly source: string;
  readonly statement: string;
  /** How the true statement differs from the printed one. */
  readonly correction?: string;
  /** The two computations that are compared. */
  readonly routes: readonly [string, string];
}

export type Claims = Claim | false | undefined | readonly Claims[];

export interface Statement<V extends View = View, G extends Generators = Generators> extends Listing {
  /** The sort key in its registry. Statements without one come last. */
  readonly place?: number;
  readonly about: Adapter<V>;
  readonly hypotheses?: readonly Hypothesis<V>[];
  readonly inputs: G;
  /** Overrides the default ranges of the sizes. */
  readonly sizes?: { readonly [D in keyof Sizes]?: readonly [number, number] };
  /** The default number of cases, if 100 would be slow. */
  readonly runs?: number;
  /** Overrides the default number of hill-climbing steps per run. */
  readonly climbSteps?: number;
  /** A subject to use when none is given: for a misprint, one that refutes it. */
  readonly example?: () => unknown;
  /** Inputs that random sampling would miss. Every tenth case uses them, cycling through the values of N. */
  getEdgeCase?(view: V): { readonly [K in keyof G]?: unknown };
  /** Whether both computations would use the same optimizer. */
  isCircular?(view: V): boolean;
  claims(view: V, inputs: ValuesOf<G>): Claims;
}

const PAPERS: Readonly<Record<string, string>> = {
  CV: "Chen and Vaughan, A New Understanding of Prediction Markets Via No-Regret Learning",
  FR: "Frongillo and Reid, Convex Foundations for Generalized MaxEnt Models",
};

/** Type-checks a definition and erases its type parameters. `source` is the paper that its first label names. */
export function defineStatement<V extends View, G extends Generators>(
  definition: Omit<Statement<V, G>, "labels" | "source"> & Partial<Pick<Listing, "labels">>,
): Statement {
  const { labels = [] } = definition;
  const source = PAPERS[labels[0]?.split(" ")[0]] ?? "In neither paper";
  return { ...definition, labels, source } as unknown as Statement;
}
