import {
  type Entropy,
  type EntropyOracle,
  type EntropyShape,
  isInDomain,
  PowerGenerator,
} from "@gefkit/entropy";
import * as exact from "@gefkit/exact";
import { addScaled, createOnes, scaleVector, sum } from "@gefkit/numerics";
import type { Polytope } from "@gefkit/optimization";
import { requireSubject, sumNorms } from "../engine/claims.ts";
import { memoize, memoizeView } from "../engine/memoize.ts";
import type { Adapter, View } from "../engine/statement.ts";
import { estimateScale } from "./scale.ts";
import { getOrigin, parseSubject, type Subject } from "./subject.ts";

/** Statements compute only with `F`, so that overridden methods are checked. The other fields are metadata. */
export interface EntropyView extends View {
  readonly F: Entropy;
  readonly N: number;
  readonly engine: EntropyOracle;
  readonly shape: EntropyShape;
  readonly domain: Polytope;
  /** The same entropy in rationals, if it is quadratic. */
  readonly exact: exact.Entropy | undefined;
  /** The argmax, converted to a Float64Array in case the method is overridden. */
  prices(q: Float64Array): Float64Array;
  /** The magnitude of the terms in a cost at these scores. */
  estimateSize(...terms: (number | ArrayLike<number>)[]): number;
}

export const getEntropyView = memoizeView((subject: Subject, N) => createView(withEntropy(subject), N));

export const anEntropy: Adapter<EntropyView> = { createView: (subject, { N }) => getEntropyView(subject, N) };

/** A proper user-defined scoring rule has the entropy p·s(p). */
export const withEntropy = memoize((subject: Subject): Subject => {
  const { rule, entropy } = subject;
  return rule && !entropy ? { ...parseSubject(rule.entropy), rule } : subject;
});

function createView({ entropy: F, accuracy, maxScore, cost }: Subject, N: number): EntropyView {
  const costHint = ", and this is a cost (with ignoreHypotheses, a bare function is read as F)";
  requireSubject(F, `an entropy${cost ? costHint : " on a list of outcomes"}`);
  const { oracle: engine, entropy: original } = getOrigin(F);
  const centre = original.argmax(new Float64Array(N));
  const { unit, base } = estimateScale(original.conjugate, createOnes(N));
  // The terms of F may cancel where those of its gradient do not.
  const gradientSize = sumNorms(engine.gradient(centre));
  const domain = engine.getDomain(N);
  return {
    F,
    N,
    engine,
    domain,
    accuracy,
    unit,
    maxScore,
    shape: engine.getShape(N),
    exact: toExactEntropy(engine),
    prices: (q) => Float64Array.from(F.argmax(q)),
    estimateSize: (...terms) => sumNorms(base, gradientSize, ...terms),
    moveIntoDomain: (p) => mixWithCentre(engine, domain, centre, p),
  };
}

/** Moves p toward the centre until F is finite there. */
function mixWithCentre(
  engine: EntropyOracle,
  { upper }: Polytope,
  centre: Float64Array,
  p: number[],
): number[] {
  const isFeasible = (r: Float64Array) => isInDomain(engine, r) && engine.value(r) < Infinity;
  if (isFeasible(Float64Array.from(p))) return p;
  const kept = Float64Array.from(p, (mass, i) => (upper[i] > 0 ? mass : 0));
  const start = sum(kept) > 0 ? scaleVector(1 / sum(kept), kept) : centre;
  const mixtures = [0, 1 / 8, 1 / 2, 7 / 8].map((t) => addScaled(scaleVector(1 - t, start), t, centre));
  return Array.from(mixtures.find(isFeasible) ?? centre);
}

/** The α of a separable entropy with f″ = u^(α−2), if it has no bounds and no tilt. */
export function getAlpha({ terms }: EntropyOracle): number | undefined {
  const scalar = terms?.tilt ? undefined : terms?.generator;
  const isPower = scalar instanceof PowerGenerator && scalar.lower === 0 && scalar.upper === Infinity;
  return isPower ? scalar.alpha : undefined;
}

/** The exact version of a quadratic entropy. Its terms are u²/2; those of tsallis(2) differ by a multiple of u. */
export function toExactEntropy(engine: EntropyOracle): exact.Entropy | undefined {
  const { terms } = engine;
  if (!terms || getAlpha(engine) !== 2 || (terms.generator as PowerGenerator).value(1) !== 1 / 2)
    return undefined;
  return exact.quadratic({ scale: terms.scale / 2, measure: terms.measure });
}
