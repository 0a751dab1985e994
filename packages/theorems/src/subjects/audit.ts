// A true result fails on the quadratic entropy only if an overridden method is wrong. Exact mode identifies the call.
import * as exact from "@gefkit/exact";
import type Fraction from "fraction.js";
import { sumNorms } from "../engine/claims.ts";
import { type Exactly, ROUNDING_TOLERANCE } from "../engine/evaluate.ts";
import { addExact, computeExactDot, normalizeExact } from "../reference/exact.ts";
import { toExactEntropy } from "./entropy.ts";
import { catchErrors } from "./raw.ts";
import { getOrigin, type Subject } from "./subject.ts";

type Vector = ArrayLike<number>;
type Methods<Result> = Record<string, (...inputs: (number | Vector)[]) => Result>;

function createExactMethods(F: exact.Entropy) {
  const increment = (q: Vector, d: Vector) => F.conjugate(addExact(q, 1, d)).sub(F.conjugate(q));
  return {
    value: (p: Vector) => F.value(normalizeExact(p)),
    gradient: (p: Vector) => F.gradient(normalizeExact(p)),
    divergence: (p: Vector, r: Vector) => F.divergence(normalizeExact(p), normalizeExact(r)),
    conjugate: F.conjugate,
    argmax: F.argmax,
    increment,
    conjugateDivergence: (q: Vector, d: Vector) => increment(q, d).sub(computeExactDot(F.argmax(q), d)),
    worstCaseLoss: (outcomes: number) => exact.market({ entropy: F, outcomes }).worstCaseLoss(),
  } as unknown as Methods<Fraction | Fraction[]>;
}

/** Runs `run` on an instrumented subject, and returns the call with the largest error beyond rounding. */
export function findWrongCall(subject: Subject, run: (copy: Subject) => unknown): Exactly | undefined {
  const { entropy } = subject;
  const origin = entropy && getOrigin(entropy);
  const rationals = origin && toExactEntropy(origin.oracle);
  if (!rationals) return undefined;
  const [overridden, original] = [entropy, origin.entropy] as unknown as Methods<number | Vector>[];
  const instrumented = { ...overridden };
  let worst: { error: number; mismatch?: Exactly } = { error: ROUNDING_TOLERANCE };
  for (const [name, computeExact] of Object.entries(createExactMethods(rationals))) {
    if (overridden[name] === original[name]) continue;
    instrumented[name] = (...inputs) => {
      const exactValues = [catchErrors(() => computeExact(...inputs)) ?? []].flat();
      const result = overridden[name](...inputs);
      for (const [i, exactValue] of exactValues.entries()) {
        const entry = typeof result === "number" ? result : result[i];
        const expected = exact.toNumber(exactValue);
        const error = Math.abs(entry - expected) / sumNorms(entry, expected, ...inputs);
        if (!(error > worst.error && Number.isFinite(entry))) continue;
        const call = `${name}(${inputs.map(formatArgument).join(", ")})${typeof result === "number" ? "" : `[${i}]`}`;
        const left = exact.rational(entry).toFraction();
        worst = { error, mismatch: { left, right: exactValue.toFraction(), confirmed: true, call } };
      }
      return result;
    };
  }
  catchErrors(() => run({ ...subject, entropy: instrumented as unknown as typeof entropy }));
  return worst.mismatch;
}

function formatArgument(input: number | Vector): string {
  return typeof input === "number" ? String(input) : `[${Array.from(input).join(", ")}]`;
}
