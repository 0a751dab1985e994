// The test cases of one statement on one subject: draws them, and converts their data to views and values.
import { GefError } from "@gefkit/numerics";
import * as fc from "fast-check";
import { mersenne } from "pure-rand/generator/mersenne";
import type { Context, Dimension, Generators, Sizes } from "../inputs/generator.ts";
import { UNSCALED, UNSIZED } from "../inputs/sample.ts";
import { findWrongCall } from "../subjects/audit.ts";
import type { Source } from "../subjects/source.ts";
import { assume, NotApplicableError } from "./claims.ts";
import type { Exactly } from "./evaluate.ts";
import { DIMENSIONS, type Pins, parsePins } from "./pins.ts";
import type { Statement, View } from "./statement.ts";

/** One value for every input, as plain data. */
export interface TestCase {
  readonly sizes: Sizes;
  readonly data: Readonly<Record<string, unknown>>;
}

export interface Settings {
  readonly seed: number;
  readonly pin: Readonly<Record<string, unknown>>;
  readonly ignoreHypotheses: boolean;
  readonly accuracy: number | undefined;
}

const MAX_CACHED_VIEWS = 256;
const DEFAULT_SIZES = { N: [2, 6], k: [1, 3], T: [1, 12] } as const;

const isEdgeCaseIndex = (index: number) => index % 10 === 1;

export class CaseSpace {
  readonly statement: Statement;
  readonly settings: Settings;
  /** Every input: the subject's parameter, the adapter's inputs and the statement's inputs. */
  readonly generators: Generators;
  readonly pins: Pins;
  readonly #source: Source;
  readonly #adapterInputs: Generators;
  readonly #random: fc.Random;
  readonly #views = new Map<string, View | NotApplicableError>();

  constructor(statement: Statement, source: Source, settings: Settings) {
    this.statement = statement;
    this.settings = settings;
    this.#source = source;
    this.#adapterInputs = statement.about.inputs?.(source.sample) ?? {};
    this.generators = { ...source.inputs, ...this.#adapterInputs, ...statement.inputs };
    this.pins = parsePins(settings.pin, this.generators, source.inputs.parameter ? {} : source.sample.sizes);
    this.#random = new fc.Random(mersenne(settings.seed));
  }

  get defaultRuns(): number {
    return this.statement.runs ?? 100;
  }

  /** Whether the pins leave nothing to draw. */
  get hasOneCase(): boolean {
    const isSizeFree = this.pins.sizes.N === undefined && this.statement.sizes?.N;
    return this.listUnpinned().length === 0 && !isSizeFree;
  }

  /** A uniform number in [0, 1), with 53 random bits. */
  readonly random = (): number =>
    (this.#random.nextInt(0, 2 ** 26 - 1) * 2 ** 27 + this.#random.nextInt(0, 2 ** 27 - 1)) / 2 ** 53;

  /** Fills `target` one input at a time, so that it holds the partial case if the subject throws. */
  drawCase(index: number, target: { sizes: Sizes; data: Record<string, unknown> }): void {
    const { data } = target;
    const drawInputs = (generators: Generators, context: Context) => {
      for (const [name, generator] of Object.entries(generators))
        data[name] ??= generator.arbitrary(context).generate(this.#random, undefined).value;
    };
    Object.assign(data, this.pins.data);
    drawInputs(this.#source.inputs, UNSIZED);
    target.sizes = { ...this.#drawSizes(index), ...this.#getSubject(data).sizes, ...this.pins.sizes };
    drawInputs(this.#adapterInputs, { ...target.sizes, ...UNSCALED });
    const context = this.getContext(target);
    const edgeCase = isEdgeCaseIndex(index) ? this.statement.getEdgeCase?.(this.getView(target)) : undefined;
    for (const [name, value] of Object.entries(edgeCase ?? {}))
      if (value !== undefined) data[name] ??= this.generators[name].validatePin(name, value);
    drawInputs(this.statement.inputs, context);
  }

  /** Throws `NotApplicableError` if the statement does not apply to this case's subject. */
  getView({ sizes, data }: TestCase): View {
    const drawn = Object.keys(this.#adapterInputs).map((name) => data[name]);
    const key = JSON.stringify([this.#source.getKey(data.parameter), sizes.N, drawn]);
    const view = this.#views.get(key) ?? this.#createView({ sizes, data });
    if (this.#views.size > MAX_CACHED_VIEWS) this.#views.clear();
    this.#views.set(key, view);
    if (view instanceof NotApplicableError) throw view;
    return view;
  }

  /** Re-evaluates the claims to find the call in which an overridden method of a quadratic entropy is wrong. */
  findWrongCall(testCase: TestCase): Exactly | undefined {
    return findWrongCall(this.#getSubject(testCase.data), (instrumented) =>
      this.statement.claims(this.#createView(testCase, instrumented) as View, this.buildValues(testCase)),
    );
  }

  /** The generator context of input `name`. Inputs that define the subject cannot depend on its scale. */
  getContext(testCase: TestCase, name?: string): Context {
    if (name !== undefined && !(name in this.statement.inputs)) return { ...testCase.sizes, ...UNSCALED };
    const { unit, maxScore, ranges, moveIntoDomain, rate } = this.getView(testCase);
    return { ...testCase.sizes, unit, maxScore, ranges, moveIntoDomain, rate };
  }

  buildValues(testCase: TestCase, generators = this.statement.inputs): Record<string, unknown> {
    const buildValue = (name: string) =>
      generators[name].build(testCase.data[name], this.getContext(testCase, name));
    return Object.fromEntries(Object.keys(generators).map((name) => [name, buildValue(name)]));
  }

  listUnpinned(generators = this.generators): string[] {
    return Object.keys(generators).filter((name) => !(name in this.pins.data));
  }

  /** The lower limit for shrinking along `axis`. */
  getMinSize(axis: Dimension): number {
    return this.pins.sizes[axis] ?? (this.statement.sizes?.[axis] ?? DEFAULT_SIZES[axis])[0];
  }

  /** Sizes grow with `index`. For an inexpensive subject, every 16th case has twice the default maximum N. */
  #drawSizes(index: number): Sizes {
    const [N, k, T] = DIMENSIONS.map((axis) => {
      const override = this.statement.sizes?.[axis];
      const [low, high] = override ?? DEFAULT_SIZES[axis];
      // A bound may be attained at only one N, and hill climbing never changes N. So edge cases cycle through all N.
      if (axis === "N" && this.statement.getEdgeCase && isEdgeCaseIndex(index))
        return low + (Math.floor(index / 10) % (high - low + 1));
      if (axis === "N" && !override && index % 16 === 15 && this.#source.sample.runFraction === 1)
        return 2 * high;
      return this.#random.nextInt(low, axis === "T" ? high : Math.min(high, low + index));
    });
    return { N, k, T };
  }

  #getSubject({ parameter }: TestCase["data"]) {
    return this.#source.getSubject(this.#source.inputs.parameter?.build(parameter, UNSIZED), parameter);
  }

  #createView(testCase: TestCase, subject = this.#getSubject(testCase.data)): View | NotApplicableError {
    const { about, hypotheses = [] } = this.statement;
    const hasSize = (axis: Dimension) => [undefined, testCase.sizes[axis]].includes(subject.sizes[axis]);
    assume(DIMENSIONS.every(hasSize), "the subject is not of the pinned size");
    let view: View;
    try {
      const input = this.settings.ignoreHypotheses ? (subject.toEntropySubject?.() ?? subject) : subject;
      view = about.createView(input, testCase.sizes, this.buildValues(testCase, this.#adapterInputs));
    } catch (error) {
      // Non-convergence says nothing about the hypotheses: that case is discarded, not inapplicable.
      if (error instanceof GefError && error.code !== "not-converged")
        return new NotApplicableError(`the subject was rejected: ${error.message}`);
      if (error instanceof NotApplicableError) return error;
      throw error;
    }
    const unmet = this.settings.ignoreHypotheses ? undefined : hypotheses.find(({ isMet }) => !isMet(view));
    return unmet ? new NotApplicableError(`it assumes that ${unmet.text}`) : view;
  }
}
