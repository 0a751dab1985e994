// Every law is tested over this list: the built-in entropies, and some that a user might make.

import {
  add,
  burg,
  convex,
  isValidConfiguration,
  listBuiltInsWithAlphas,
  quadratic,
  rescale,
  separable,
  shannon,
  tsallis,
} from "@gefkit/entropy";
import * as fc from "fast-check";

const sumSquareRoots = (p) => p.reduce((total, mass) => total + Math.sqrt(mass), 0);

/**
 * `make(options)` gets a scale, and a measure unless `plain` is set. `accuracy` is the relative accuracy
 * that its results are held to.
 */
export const registry = [
  ...listBuiltInsWithAlphas([0.05, 0.5, 0.95, 1.3, 1.5, 3, 10]).map(({ alpha, ...entry }) => ({
    name: alpha ? `${entry.name} ${alpha}` : entry.name,
    make: (options) => entry.create(options, alpha),
    accuracy: 1e-13,
    plain: !isValidConfiguration(entry, { measure: [1, 2] }, alpha),
  })),
  {
    name: "separable u log u",
    make: (options) => separable({ f: (u) => u * Math.log(u) }, options),
    accuracy: 1e-10,
  },
  { name: "separable exp u", make: (options) => separable({ f: Math.exp }, options), accuracy: 1e-10 },
  { name: "shannon + quadratic", make: (options) => add(shannon(options), quadratic()), accuracy: 1e-13 },
  {
    name: "tsallis 3 + tsallis 1.5",
    make: (options) => add(tsallis(3, options), tsallis(1.5, options)),
    accuracy: 1e-13,
  },
  { name: "rescaled burg", make: (options) => rescale(burg(options), 0.7), accuracy: 1e-13 },
  {
    name: "convex Rényi 0.5",
    make: (options) =>
      convex({
        value: (p) => -2 * Math.log(sumSquareRoots(p)),
        gradient: (p) => p.map((x) => -1 / Math.sqrt(x) / sumSquareRoots(p)),
        ...options,
      }),
    accuracy: 1e-8,
    plain: true,
  },
];

/** Reals on a grid, so that ties and zeros come up, or anywhere in the range. */
export const createRealArbitrary = (size) =>
  fc.oneof(
    fc.integer({ min: -4, max: 4 }).map((x) => (x * size) / 4),
    fc.integer({ min: -1e9, max: 1e9 }).map((x) => (x * size) / 1e9),
  );

export const createVectorArbitrary = (length, size = 3) =>
  fc.array(createRealArbitrary(size), { minLength: length, maxLength: length });

const createMeasureArbitrary = (length) => createVectorArbitrary(length, 1.5).map((x) => x.map(Math.exp));

/** A distribution that may have zeros. */
export const createDistributionArbitrary = (length) =>
  createVectorArbitrary(length, 1)
    .map((x) => x.map(Math.abs))
    .filter((x) => x.some((entry) => entry > 0))
    .map((x) => x.map((entry) => entry / x.reduce((a, b) => a + b)));

/** An entry of the registry on `size` outcomes, with a drawn scale and measure. */
export const createEntropyArbitrary = ({ make, plain }, size) =>
  fc
    .record({
      scale: fc.constantFrom(1, 0.3, 7),
      measure: plain ? fc.constant(undefined) : fc.option(createMeasureArbitrary(size), { nil: undefined }),
    })
    .map(({ scale, measure }) => make(measure ? { scale, measure } : { scale }));
