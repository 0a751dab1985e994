// Validates the return values of callbacks. NaN is accepted, since only the caller knows whether it is an error.
import { validateNumber } from "./scalars.ts";
import { validateList } from "./vectors.ts";

export function validateOutput(name: string, result: unknown): number {
  return typeof result === "number" ? result : validateNumber(name, result);
}

export function validateOutputs(name: string, result: unknown, length: number): Float64Array {
  const list = validateList(name, result, length);
  const vector = new Float64Array(length);
  for (let i = 0; i < length; i++) {
    const entry = list[i];
    vector[i] = typeof entry === "number" ? entry : validateNumber(`${name}[${i}]`, entry);
  }
  return vector;
}
