import {
  type Axis,
  assertWithinLimit,
  computeExtent,
  createInputError,
  formatValue,
  getRow,
  isArrayLike,
  isRecord,
  validateList,
  validateTable,
} from "@gefkit/numerics";
import type { LossRange } from "./problem.ts";

/** From this length on, a SIMD pass validates faster than a scalar loop. */
const MIN_SIMD_LENGTH = 64;

/** Validates each round's losses and subtracts `offset`. It allocates only for losses given by name. */
export class LossValidator {
  readonly #axis: Axis;
  readonly #low: number;
  readonly #high: number;
  readonly #offset: number;
  readonly #buffer: Float64Array;

  constructor(axis: Axis, [low, high]: LossRange, offset: number) {
    this.#axis = axis;
    this.#low = low;
    this.#high = high;
    this.#offset = offset;
    this.#buffer = new Float64Array(axis.size);
  }

  /** Whether `input` is valid and needs no copy. The caller must run no user callback while it uses `input`. */
  isUsableInPlace(input: unknown): input is Float64Array {
    if (!(input instanceof Float64Array && input.length === this.#buffer.length && this.#offset === 0))
      return false;
    const low = this.#low;
    const high = this.#high;
    if (input.length >= MIN_SIMD_LENGTH) {
      const { min: least, max: greatest, total } = computeExtent(input);
      return least >= low && greatest <= high && !Number.isNaN(total);
    }
    for (let i = 0; i < input.length; i++) if (!(input[i] >= low && input[i] <= high)) return false;
    return true;
  }

  /** The next call overwrites the result. */
  validate(name: string, input: unknown): Float64Array {
    const buffer = this.#buffer;
    const low = this.#low;
    const high = this.#high;
    const offset = this.#offset;
    const isDense = (input instanceof Float64Array || Array.isArray(input)) && input.length === buffer.length;
    const losses = isDense ? input : toExpertList(name, input, this.#axis);
    if (buffer.length >= MIN_SIMD_LENGTH && this.isUsableInPlace(losses)) {
      buffer.set(losses);
      return buffer;
    }
    for (let i = 0; i < buffer.length; i++) {
      const loss: unknown = losses[i];
      if (typeof loss === "number" && loss >= low && loss <= high) buffer[i] = loss - offset;
      else throw createLossError(formatEntryName(name, this.#axis, i), loss, [low, high]);
    }
    return buffer;
  }
}

/** Converts an array, or a record keyed by expert, to a list. Missing entries are undefined. */
export function toExpertList(name: string, input: unknown, axis: Axis): ArrayLike<unknown> {
  if (axis.isDense(input)) return validateList(name, input, axis.size);
  if (!isRecord(input))
    throw createInputError(
      `${name} is ${formatValue(input)}; it must be an array, or an object with entries by name.`,
    );
  const list = new Array<unknown>(axis.size);
  for (const key of Object.keys(input)) {
    const index = axis.resolveIndex(name, key);
    if (list[index] !== undefined) throw axis.createDuplicateError(name, index);
    list[index] = input[key];
  }
  return list;
}

export function formatEntryName(name: string, { names }: Axis, i: number): string {
  return `${name}[${names ? formatValue(names[i]) : i}]`;
}

function createLossError(entry: string, loss: unknown, [low, high]: LossRange) {
  const remedy = Number.isFinite(loss) ? "rescale it or widen range" : "pass one per expert";
  return createInputError(
    `${entry} is ${formatValue(loss)}; a loss must be a number in [${low}, ${high}], so ${remedy}.`,
  );
}

/** An array is returned unchanged, so that its rows may be records or contain Infinity. */
export function toTableRows(name: string, input: unknown): ArrayLike<unknown> {
  if (isArrayLike(input)) return input;
  if (isRecord(input) && typeof input.rows === "number") assertWithinLimit("items", name, input.rows);
  const table = validateTable(name, input);
  return Array.from({ length: table.rows }, (_, t) => getRow(table, t));
}
