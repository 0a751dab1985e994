import { createInputError, formatList, formatValue, type GefError } from "../errors.ts";
import { assertWithinLimit } from "./limits.ts";
import { isNumber, type NumberKind, validateNumber } from "./scalars.ts";
import { isArrayLike, type Vector, validateList, validateVector } from "./vectors.ts";

/** A dense vector, or a record of entries by name or index. */
export type NamedVector = Vector | Readonly<Record<string, number>>;

/** The coordinates of a vector (columns, securities, outcomes or experts) and their names, if they have any. */
export class Axis {
  readonly size: number;
  readonly names: readonly string[] | undefined;
  readonly #indices = new Map<string, number>();
  #isNumeric: boolean | undefined;

  /** `source` names the parameter that supplied `names`, for error messages. */
  constructor(size: number, names?: ArrayLike<string>, source = "names") {
    this.size = size;
    if (names === undefined) return;
    assertWithinLimit("items", source, size);
    this.names = Object.freeze(
      Array.from(validateList(source, names, size), (name, i) => {
        if (typeof name !== "string")
          throw createInputError(`${source}[${i}] is ${formatValue(name)}; it must be a string.`);
        if (this.#indices.set(name, i).size <= i)
          throw createInputError(`${source} has ${formatValue(name)} twice; make the names distinct.`);
        return name;
      }),
    );
  }

  getName(index: number): string {
    return this.names?.[index] ?? String(index);
  }

  findIndex(name: unknown): number | undefined {
    return this.names && typeof name === "string" ? this.#indices.get(name) : undefined;
  }

  /** Resolves a string as a name, or else as an index; a number is always an index. */
  resolveIndex(name: string, key: unknown): number {
    const named = this.findIndex(key);
    if (named !== undefined) return named;
    const index =
      typeof key === "string" && /^(0|[1-9]\d*)$/.test(key) && !this.#hasNumericName() ? Number(key) : key;
    if (typeof index === "number" && Number.isInteger(index) && index >= 0 && index < this.size) return index;
    const choices = this.names ? `one of ${formatList(this.names)}` : `an index from 0 to ${this.size - 1}`;
    throw createInputError(`${name} names ${formatValue(key)}, which does not exist; use ${choices}.`);
  }

  /** The entries of a record, as [index, value] pairs. */
  validateEntries(name: string, record: unknown, kind: NumberKind = "finite"): [number, number][] {
    if (!isRecord(record)) throw createShapeError(name, formatValue(record));
    const entries: [number, number][] = [];
    for (const key of Object.keys(record)) {
      const index = this.resolveIndex(name, key);
      // Without names the key is the index, and V8 looks up a number much faster than a numeric string.
      const x = this.names ? record[key] : record[index];
      entries.push([index, isNumber(x, kind) ? x : validateNumber(`${name}.${key}`, x, kind)]);
    }
    // A market or a learner keeps its state in private fields, and must not be read as the zero vector.
    if (entries.length === 0 && Object.getPrototypeOf(Object.getPrototypeOf(record) ?? Object.prototype))
      throw createShapeError(name, `a ${record.constructor.name}`);
    return entries;
  }

  /** A validated copy, in which omitted entries are 0. */
  validateSparse(name: string, value: unknown, kind: NumberKind = "finite"): Float64Array {
    if (this.isDense(value)) return validateVector(name, value, this.size, kind);
    const vector = new Float64Array(this.size);
    for (const [index, x] of this.validateEntries(name, value, kind)) vector[index] += x;
    return vector;
  }

  /** A validated copy. Every entry is required. */
  validateFull(name: string, value: unknown): Float64Array {
    if (this.isDense(value)) return validateVector(name, value, this.size);
    const vector = new Float64Array(this.size).fill(Number.NaN);
    for (const [index, x] of this.validateEntries(name, value)) {
      if (!Number.isNaN(vector[index])) throw this.createDuplicateError(name, index);
      vector[index] = x;
    }
    const missing = vector.findIndex(Number.isNaN);
    if (missing < 0) return vector;
    throw createInputError(
      `${name} has no entry ${formatValue(this.getName(missing))}; give all ${this.size}.`,
    );
  }

  /** For a record that gives one entry both by name and by index. */
  createDuplicateError(name: string, index: number): GefError {
    return createInputError(
      `${name} gives ${formatValue(this.getName(index))} by name and as index ${index}; give it once.`,
    );
  }

  /** Distinguishes a vector from a record, even one with a key "length". */
  isDense(value: unknown): value is ArrayLike<unknown> {
    return isArrayLike(value) && !(this.#indices.size > 0 && this.#indices.has("length") && isRecord(value));
  }

  /** With the names "1" to "6", the key "0" is more likely a mistake than an index. */
  #hasNumericName(): boolean {
    this.#isNumeric ??= this.names?.some((name) => /^\d+$/.test(name)) ?? false;
    return this.#isNumeric;
  }
}

const createShapeError = (name: string, actual: string) =>
  createInputError(`${name} is ${actual}; it must be an array, or an object with entries by name.`);

/** A plain object: no array, Map or other instance, whose entries `Object.keys` would miss. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}
