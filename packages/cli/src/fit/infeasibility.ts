// Explains a `mean-outside-hull` error in terms of the command's targets and options.
import type { Cumulant } from "@gefkit/family";
import { createUnitVector, dot, formatList, formatValue, scaleVector, sum } from "@gefkit/numerics";
import { formatNumber } from "../io/format.ts";
import type { ShareGroup } from "./targets.ts";

const MAX_LISTED_TERMS = 8;

interface InfeasibleFit {
  readonly cumulant: Cumulant;
  readonly names: readonly string[];
  readonly means: Float64Array;
  readonly slack: Float64Array;
  readonly groups: readonly ShareGroup[];
  readonly isBounded: boolean;
}

/** `direction` is the library's certificate: its product with the targets exceeds that with any attainable mean. */
export function explainInfeasibility(fit: InfeasibleFit, direction: Float64Array): string {
  const { cumulant, names, means, slack, groups, isBounded } = fit;
  for (const { indices, isExhaustive } of groups.filter(({ indices }) => indices.length > 1)) {
    const shareSum = sum(Float64Array.from(indices, (j) => means[j]));
    const tolerance = sum(Float64Array.from(indices, (j) => slack[j] + Number.EPSILON));
    if ((isExhaustive ? Math.abs(shareSum - 1) : shareSum - 1) <= tolerance) continue;
    const suggestion = indices.some((j) => means[j] > 1)
      ? "if they are counts, give --total"
      : "correct them";
    const expected = isExhaustive ? "1" : "at most 1";
    return `the shares of ${formatList(indices.map((j) => names[j]))} sum to ${formatNumber(shareSum)}, but must sum to ${expected}; ${suggestion}.`;
  }

  const computeRange = (vector: Float64Array) => [
    -cumulant.computeSupport(scaleVector(-1, vector)),
    cumulant.computeSupport(vector),
  ];
  const formatRange = (range: number[]) =>
    `the attainable range${isBounded ? " under --bounds" : ""} is ${range.map(formatNumber).join(" to ")}`;
  const alternatives = `${isBounded ? "widen --bounds, " : ""}or allow some --slack`;
  const involved = [...names.keys()].filter((j) => direction[j] !== 0);
  for (const j of involved) {
    const [min, max] = computeRange(createUnitVector(names.length, j));
    if (means[j] + slack[j] >= min && means[j] - slack[j] <= max) continue;
    const verb = means[j] > max ? "lower" : "raise";
    return `the target of ${formatValue(names[j])} is ${means[j]}, but ${formatRange([min, max])}; ${verb} it, ${alternatives}.`;
  }

  const terms = involved
    .slice(0, MAX_LISTED_TERMS)
    .map((j) => `${Number(direction[j].toPrecision(6))} × ${formatValue(names[j])}`);
  const combination =
    terms.join(" + ").replaceAll("+ -", "- ") + (involved.length > terms.length ? " + …" : "");
  const changes = Object.entries({ lower: 1, raise: -1 }).flatMap(([verb, sign]) => {
    const changed = names.filter((_, j) => sign * direction[j] > 0);
    return changed.length > 0 ? [`${verb} ${formatList(changed)}`] : [];
  });
  return `the targets are jointly infeasible: they give ${combination} the mean ${formatNumber(dot(direction, means))}, but ${formatRange(computeRange(direction))}; ${changes.join(" or ")}, ${alternatives}.`;
}
