import {
  Axis,
  assertWithinLimit,
  createInputError,
  formatList,
  formatValue,
  isNumber,
  validateList,
} from "@gefkit/numerics";

/** A finite list of outcomes. Without labels, they are the indices 0, 1, 2, … */
export class Outcomes<Outcome = unknown> {
  readonly size: number;
  readonly labels: readonly Outcome[] | undefined;
  #indices: Map<unknown, number> | undefined;
  #byContent: Map<string | undefined, number> | undefined;
  #axis: Axis | undefined;

  /** `outcomes` is a list of labels, or a count. */
  constructor(outcomes: ArrayLike<Outcome> | number) {
    if (typeof outcomes !== "number")
      assertWithinLimit("items", "outcomes", validateList("outcomes", outcomes).length);
    this.labels = typeof outcomes === "number" ? undefined : Object.freeze(Array.from(outcomes));
    this.size = typeof outcomes === "number" ? outcomes : outcomes.length;
  }

  getLabel(index: number): Outcome {
    return this.labels ? this.labels[index] : (index as Outcome);
  }

  /** The outcomes as coordinates, named by their labels if those are distinct primitives. */
  get axis(): Axis {
    if (this.#axis) return this.#axis;
    const names = this.labels?.every((label) => typeof label !== "object")
      ? this.labels.map(String)
      : undefined;
    try {
      this.#axis = new Axis(this.size, names);
    } catch {
      // A name is duplicated. Checking for that beforehand would hash every label twice.
      this.#axis = new Axis(this.size);
    }
    return this.#axis;
  }

  /** Finds a label, or an equal copy of one. A number is an index unless the labels are numbers. */
  findIndex(name: string, outcome: unknown): number {
    const { labels } = this;
    const named = this.#axis?.findIndex(outcome);
    if (named !== undefined && labels?.[named] === outcome) return named;
    if (labels) this.#indices ??= mapFirstIndices(labels, (label) => label);
    const found = this.#indices?.get(outcome) ?? this.#findByContent(outcome);
    if (found !== undefined) return found;
    if (isNumber(outcome, "count") && outcome < this.size && typeof labels?.[0] !== "number") return outcome;
    const choices = labels ? `one of ${formatList(labels)}` : `an index from 0 to ${this.size - 1}`;
    throw createInputError(`${name} is ${formatValue(outcome)}, which is not an outcome; use ${choices}.`);
  }

  /**
   * The index here of each outcome of `other`; undefined if they are in the same order. Outcomes are matched by
   * label, or else by position if either list has no labels. `name` is the argument that `other` came from.
   */
  matchIndices(name: string, other: Outcomes): number[] | undefined {
    if (other.size !== this.size)
      throw createInputError(
        `${name} has ${other.size} outcomes, but ${this.size} are expected; give it the same outcomes.`,
      );
    if (other === this || (!this.labels && !other.labels)) return undefined;
    const labels = Array.from({ length: this.size }, (_, i) => other.getLabel(i));
    if (labels.every((label, i) => label === this.getLabel(i))) return undefined;
    const indices = labels.map((label) => this.#findLabel(label) ?? -1);
    if (!indices.includes(-1) && new Set(indices).size === this.size)
      return indices.every((index, i) => index === i) ? undefined : indices;
    if (!this.labels || !other.labels) return undefined;
    // Repeated labels can be matched only by position.
    const i = indices.findIndex((index, at) => index < 0 || index !== this.#findLabel(this.getLabel(at)));
    if (i < 0) return undefined;
    throw createInputError(
      `Outcome ${i} of ${name} is ${formatValue(labels[i])}, where ${formatValue(this.labels[i])} is expected; give it the same outcomes.`,
    );
  }

  #findLabel(label: unknown): number | undefined {
    if (!this.labels) return isNumber(label, "count") && label < this.size ? label : undefined;
    this.#indices ??= mapFirstIndices(this.labels, (own) => own);
    const found = this.#indices.get(label);
    return (
      found ?? (typeof label === "object" ? this.#findByContent(label) : this.axis.findIndex(String(label)))
    );
  }

  #findByContent(outcome: unknown): number | undefined {
    if (!this.labels || typeof outcome !== "object") return undefined;
    const content = serializeLabel(outcome);
    if (content === undefined) return undefined;
    this.#byContent ??= mapFirstIndices(this.labels, serializeLabel);
    return this.#byContent.get(content);
  }
}

/** A key for structural equality. Undefined for a cyclic label, which is matched only by identity. */
function serializeLabel(label: unknown): string | undefined {
  try {
    return JSON.stringify(label, (_, value) => {
      if (value instanceof Set || value instanceof Map || ArrayBuffer.isView(value))
        return [...(value as Iterable<unknown>)];
      // JSON would write NaN and both infinities as null.
      if (typeof value === "number" && !Number.isFinite(value)) return { number: String(value) };
      return typeof value === "bigint" ? `${value}n` : value;
    });
  } catch {
    return undefined;
  }
}

function mapFirstIndices<Label, Key>(
  labels: readonly Label[],
  getKey: (label: Label) => Key,
): Map<Key, number> {
  const indices = new Map<Key, number>();
  for (let i = labels.length - 1; i >= 0; i--) indices.set(getKey(labels[i]), i);
  return indices;
}
