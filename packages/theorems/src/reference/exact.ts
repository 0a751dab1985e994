// Arithmetic for confirming counterexamples in rationals. Floats are taken at their exact binary values.

import { type Entropy, type RationalInput, rational, toNumber } from "@gefkit/exact";
import { createUnitVector } from "@gefkit/numerics";
import type Fraction from "fraction.js";
import { type Claim, equal, type Precision } from "../engine/claims.ts";

/** Prices are piecewise linear, so a step far below any float gives exact one-sided derivatives. */
const DIFFERENCE_STEP = "1e-400";

type Entries = ArrayLike<RationalInput>;

export function computeExactDot(x: Entries, y: Entries): Fraction {
  const products = Array.from(x, (entry, i) => rational(entry).mul(rational(y[i])));
  return products.reduce((total, product) => total.add(product), rational(0));
}

/** x + t·y. */
export function addExact(x: Entries, t: RationalInput, y: Entries): Fraction[] {
  return Array.from(x, (entry, i) => rational(entry).add(rational(t).mul(rational(y[i]))));
}

/** The weights w_1 … w_(T+1) of the entropy's learner, and the experts' final totals. */
export function playExact(F: Entropy, rate: number, losses: readonly Float64Array[]) {
  let totals = Array.from(losses[0], () => rational(0));
  const computeWeights = () => F.argmax(totals.map((total) => total.mul(rational(-rate))));
  const weights = [computeWeights()];
  for (const loss of losses) {
    totals = addExact(totals, 1, loss);
    weights.push(computeWeights());
  }
  return { weights, totals };
}

/** ∂p/∂q_j, by a forward difference. */
export function differentiateExact(F: Entropy, q: Float64Array, j: number): Fraction[] {
  const step = rational(DIFFERENCE_STEP);
  const moved = F.argmax(addExact(q, step, createUnitVector(q.length, j)));
  return addExact(moved, -1, F.argmax(q)).map((move) => move.div(step));
}

/** Σ_ij |∂p_i/∂q_j|. */
export function sumExactJacobian(F: Entropy, q: Float64Array): Fraction {
  const slopes = Array.from(q, (_, j) => differentiateExact(F, q, j)).flat();
  return slopes.reduce((total, slope) => total.add(slope.abs()), rational(0));
}

/** The sides, if left > right. Otherwise the fault is in the subject's methods, and the failure is kept. */
export function confirmViolation(left: Fraction, right: Fraction): [Fraction, Fraction] | undefined {
  return left.gt(right) ? [left, right] : undefined;
}

/** Normalizes a floating-point distribution, whose sum differs from 1 by rounding error. */
export function normalizeExact(p: Entries): Fraction[] {
  const total = computeExactDot(p, new Array(p.length).fill(1));
  return Array.from(p, (mass) => rational(mass).div(total));
}

/** An equality with a known exact value. A failure compares that value with the side that is farther from it. */
export function createIdentity(
  name: string,
  left: number,
  right: number,
  { getExact, ...precision }: Precision & { readonly getExact: () => Fraction | undefined },
): Claim {
  const exact = (): [Fraction, Fraction] | undefined => {
    const value = getExact();
    if (!value) return undefined;
    const isLeftWrong = Math.abs(left - toNumber(value)) > Math.abs(right - toNumber(value));
    return isLeftWrong ? [rational(left), value] : [value, rational(right)];
  };
  return equal(name, left, right, { ...precision, exact });
}
