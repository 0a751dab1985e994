// Views of families and their markets. A subject that is only an entropy gets a randomly drawn statistic.

import { requirePayoffs } from "@gefkit/cost-functions";
import * as exact from "@gefkit/exact";
import { type Cumulant, type Family, type FiniteFamily, getCumulant } from "@gefkit/family";
import { family } from "@gefkit/gefkit";
import { getMarketCumulant, type Market, market } from "@gefkit/market";
import {
  addScaled,
  catchGefError,
  catchOutsideHull,
  computeExtent,
  createUnitVector,
  dot,
  sumWeighted,
} from "@gefkit/numerics";
import { assume, requireSubject, sumNorms } from "../engine/claims.ts";
import type { Adapter, View } from "../engine/statement.ts";
import type { Generators, Sizes } from "../inputs/generator.ts";
import { statistics } from "../inputs/generators.ts";
import { roundToPowerOfTen } from "../inputs/numeric.ts";
import { copyMarket } from "./cost.ts";
import { anEntropy, type EntropyView } from "./entropy.ts";
import { catchErrors } from "./raw.ts";
import { estimateScale } from "./scale.ts";
import { getOrigin, type Subject } from "./subject.ts";

/** The residual that a fit may leave in each moment, relative to its range. */
export const FIT_TOLERANCE = 1e-9;

interface ColumnScales extends View {
  readonly ranges: Float64Array;
  /** The maximum absolute value in each column. */
  readonly magnitudes: Float64Array;
  /** The magnitude of the terms in the cumulant at these parameters. */
  estimateSize(...thetas: Float64Array[]): number;
}

/** Any family, with or without a list of outcomes. */
interface FamilyView extends ColumnScales {
  readonly family: Family;
  readonly finite?: FiniteView;
}

export interface FiniteView extends ColumnScales {
  readonly family: FiniteFamily;
  readonly entropy: EntropyView;
  /** φ_i, for each outcome. */
  readonly rows: readonly Float64Array[];
  /** The same family in rationals, if its entropy is quadratic. */
  exact(): exact.Family | undefined;
}

export interface MarketView extends ColumnScales {
  readonly rows: readonly Float64Array[];
  readonly entropy?: EntropyView;
  /** The market's cost K and its conjugate. */
  readonly cumulant: Cumulant;
  createMarket(shares: Float64Array): Market;
}

const STATISTIC = { statistic: statistics() };
const inputs = ({ family, market }: Subject): Generators => (family || market ? {} : STATISTIC);

export const aFiniteFamily: Adapter<FiniteView> = {
  inputs,
  createView(subject, sizes, { statistic }) {
    requireSubject(subject.family || !subject.market, "a family, and this market has only a cost");
    const entropy = anEntropy.createView(subject, sizes, {});
    const members = (subject.family ??
      family({ entropy: entropy.F, statistic: statistic as number[][] })) as FiniteFamily;
    const rows = getRows(getCumulant(members));
    return {
      ...describeColumns(rows, entropy, entropy.estimateSize()),
      family: members,
      entropy,
      rows,
      exact: () => entropy.exact && exact.family({ entropy: entropy.exact, statistic: rows }),
    };
  },
};

export const aFamily: Adapter<FamilyView> = {
  inputs,
  createView(subject, sizes, drawn) {
    if (subject.family && !subject.entropy) return createImplicitView(subject, subject.family, sizes);
    const finite = aFiniteFamily.createView(subject, sizes, drawn);
    return { ...finite, finite };
  },
};

export const aMarket: Adapter<MarketView> = {
  inputs,
  createView(subject, sizes, drawn) {
    const original = subject.market;
    if (original && !original.family) {
      const cumulant = getMarketCumulant(original);
      const rows = getRows(cumulant);
      const { ranges } = describeColumns(rows, { ...subject, unit: 1 }, 0);
      const { unit, base } = estimateScale((theta) => cumulant.evaluateAt(theta).value, ranges);
      const entropy = subject.entropy && anEntropy.createView(subject, sizes, {});
      const columns = describeColumns(rows, { ...subject, unit }, base);
      return { ...columns, rows, entropy, cumulant, createMarket: (shares) => copyMarket(original, shares) };
    }
    const finite = aFiniteFamily.createView(subject, sizes, drawn);
    const createMarket = (shares: Float64Array) =>
      original ? copyMarket(original, shares) : market({ family: finite.family, shares });
    return { ...finite, cumulant: getCumulant(finite.family), createMarket };
  },
};

/** Φθ. */
export function computeScores({ rows }: Pick<FiniteView, "rows">, theta: Float64Array): Float64Array {
  return Float64Array.from(rows, (row) => dot(row, theta));
}

export const getColumn = (rows: readonly Float64Array[], j: number) =>
  Float64Array.from(rows, (row) => row[j]);

/** Φᵀp. */
export function computeMean({ rows }: Pick<FiniteView, "rows">, p: Float64Array): Float64Array {
  return rows[0].map((_, j) => sumWeighted(p, getColumn(rows, j)));
}

/** The error in θ·v that a fit's residual can cause, summed over `thetas`. */
export function boundFitError({ ranges }: ColumnScales, ...thetas: Float64Array[]): number {
  return FIT_TOLERANCE * thetas.reduce((total, theta) => total + dot(theta.map(Math.abs), ranges), 0);
}

/** On an infinite outcome space, only some θ are in the natural parameter space. */
export function assumeMembers({ family, finite }: FamilyView, ...thetas: Float64Array[]): void {
  const hasMember = (theta: Float64Array) => catchErrors(() => family.mean(theta).every(Number.isFinite));
  assume(finite || thetas.every(hasMember), "θ is outside the natural parameter space");
}

function getRows(cumulant: Cumulant): Float64Array[] {
  const { statistic } = requirePayoffs(cumulant, "check");
  return Array.from({ length: statistic.rows }, (_, i) => statistic.getRow(i));
}

function describeColumns(rows: readonly Float64Array[], view: View, base: number): ColumnScales {
  const { accuracy, unit, maxScore, moveIntoDomain } = view;
  const columns = Array.from(rows[0], (_, j) => computeExtent(getColumn(rows, j)));
  const magnitudes = Float64Array.from(columns, ({ min: least, max: greatest }) =>
    Math.max(-least, greatest),
  );
  const ranges = Float64Array.from(columns, ({ min: least, max: greatest }, j) => {
    // A user's formula may overflow on large scores, whereas the library depends only on their differences.
    const range = maxScore > 10 ? greatest - least : Math.max(greatest - least, magnitudes[j]);
    return range || magnitudes[j] || 1;
  });
  const estimateSize = (...thetas: Float64Array[]) =>
    thetas.reduce((total, theta) => total + dot(theta.map(Math.abs), magnitudes), base);
  return { accuracy, unit, maxScore, moveIntoDomain, ranges, magnitudes, estimateSize };
}

function createImplicitView({ accuracy, maxScore }: Subject, members: Family, { k }: Sizes): FamilyView {
  const cumulant = getCumulant(members);
  const ranges = Float64Array.from({ length: k }, (_, j) => {
    const computeRange = () =>
      cumulant.computeSupport(createUnitVector(k, j)) + cumulant.computeSupport(createUnitVector(k, j, -1));
    // A range only scales the draws, so a default is harmless if it cannot be computed.
    const range = catchGefError(computeRange, ({ code }) => code === "not-converged") ?? Infinity;
    return range > 0 && range < Infinity ? range : 1;
  });
  const unit = roundToPowerOfTen(getOrigin(members.entropy).oracle.terms?.scale ?? 1);
  const boundMean = (theta: Float64Array) => addScaled(ranges, 1, members.mean(theta).map(Math.abs));
  const estimateSize = (...thetas: Float64Array[]) => {
    const means = thetas.map(boundMean).reduce((a, b) => addScaled(a, 1, b), ranges);
    const terms = thetas.flatMap((theta) => [members.cumulant(theta), dot(theta.map(Math.abs), means)]);
    return sumNorms(unit, ...terms);
  };
  return { accuracy, unit, maxScore, ranges, magnitudes: ranges, estimateSize, family: members };
}

/** G(v), which is Infinity outside the convex hull. */
export function computeConjugate({ cumulant }: MarketView, mean: Float64Array): number {
  return catchOutsideHull(() => cumulant.evaluateConjugate(mean).value) ?? Infinity;
}
