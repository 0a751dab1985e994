import { OutsideHull, rational } from "@gefkit/exact";
import * as fc from "fast-check";

export const RUNS = Number(process.env.RUNS ?? 1);

export const toText = (x) => (Array.isArray(x) ? x.map(toText) : x.toFraction());
export const dot = (x, y) =>
  Array.from(x).reduce((total, entry, i) => total.add(rational(entry).mul(rational(y[i]))), rational(0));

export const generateList = (entry, length) => fc.array(entry, { minLength: length, maxLength: length });
export const generateQuarters = (size) => fc.integer({ min: -4 * size, max: 4 * size }).map((x) => x / 4);

/** Small integer tables, with many ties and dependent columns, with targets inside, on and outside the hull. */
export const problem = fc
  .tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 4 }))
  .chain(([n, k]) =>
    fc
      .record({
        scale: fc.constantFrom(1, 0.5, 0.3, 7),
        measure: fc.option(
          generateList(fc.constantFrom(0, 0.1, 1, 1, 2, 5), n).filter((x) => x.some(Boolean)),
          { nil: undefined },
        ),
        statistic: fc
          .constantFrom(0, 1, 3)
          .chain((size) => generateList(generateList(fc.integer({ min: -size, max: size + 1 }), k), n)),
        rowIndices: fc.constantFrom(1, 2, 4, 16).chain((count) => generateList(fc.nat(n - 1), count)),
        perturbation: fc.oneof(
          fc.constant(Array(k).fill(0)),
          generateList(fc.constantFrom(0, 0, 0.25, -0.25, 2 ** -20, -(2 ** -20)), k),
        ),
        theta: generateList(generateQuarters(4), k),
        other: generateList(generateQuarters(4), k),
      })
      .map(({ scale, measure, rowIndices, perturbation, ...rest }) => ({
        ...rest,
        options: { scale, measure },
        target: perturbation.map((x, j) =>
          rowIndices.reduce((total, i) => total + rest.statistic[i][j] / rowIndices.length, x),
        ),
      })),
  );

/** A fit, or the location "outside" and the separating direction. */
export function fitOrSeparate(family, target) {
  try {
    return family.fit(target);
  } catch (error) {
    if (error.code !== "mean-outside-hull") throw error;
    return {
      location: "outside",
      direction: error instanceof OutsideHull ? error.exactDirection : error.direction,
    };
  }
}
