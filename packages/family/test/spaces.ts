// The small spaces and generators that the laws are tested on.
import { quadratic, shannon } from "@gefkit/entropy";
import { choose, oracleSpace, rankings, subsets } from "@gefkit/family-combinatorial";
import * as combinatorialSpaces from "@gefkit/family-combinatorial/spaces";
import { InfiniteSpace, reals } from "@gefkit/family-infinite";
import * as infiniteSpaces from "@gefkit/family-infinite/spaces";
import * as fc from "fast-check";
import { family } from "gefkit";

export const total = (x) => x.reduce((sum, entry) => sum + entry, 0);
export const dot = (x, y) => total(x.map((entry, j) => entry * y[j]));
export const meanOf = (rows, weights) =>
  Array.from(rows[0], (_, j) => total(rows.map((row, i) => row[j] * weights[i])));

/** Whole numbers, which tie and land on kinks, or fractions, which seldom do. */
export const vectors = (length) =>
  fc.oneof(
    ...[fc.integer({ min: -3, max: 3 }), fc.integer({ min: -4096, max: 4096 }).map((x) => x / 1024)].map(
      (entry) => fc.array(entry, { minLength: length, maxLength: length }),
    ),
  );

/** The matchings of a square: any edges of which no two meet. */
export const matchings = oracleSpace({
  securities: ["ab", "bc", "cd", "da"],
  maximize(scores) {
    const gains = scores.map((score) => Math.max(score, 0));
    const parity = gains[0] + gains[2] >= gains[1] + gains[3] ? 0 : 1;
    return Array.from(scores, (score, edge) => score > 0 && edge % 2 === parity);
  },
});

export const throughOracle = (space) =>
  oracleSpace({ dimension: space.dimension, maximize: (scores) => space.payoff(space.best(scores)) });

/** The arguments tried on each space of the registry. A space that accepts none of them needs its own here. */
const ARGUMENTS = [
  [3, 2],
  [0, 2],
  [reals(), reals()],
  [{ dimension: 2, maximize: (q) => Array.from(q, (x) => x > 0) }],
];

/** One small instance of each space, with the arguments that made it. */
export const spaces = Object.entries({ ...combinatorialSpaces, ...infiniteSpaces }).map(([name, make]) => {
  const refusals = [];
  for (const inputs of ARGUMENTS.map((list) => list.slice(0, make.length))) {
    try {
      const space = make(...inputs);
      return { name, inputs, space, isInfinite: space instanceof InfiniteSpace };
    } catch (error) {
      refusals.push(error);
    }
  }
  throw new AggregateError(refusals, `${name} accepts none of ARGUMENTS; add some that it does.`);
});

/** A family that any space has, with at least one column. On an infinite space its members are unimodal. */
export const createFamilyOn = (space) =>
  space instanceof InfiniteSpace
    ? family({
        entropy: shannon(),
        outcomes: space,
        statistic: (x) => [total([x].flat()), dot([x].flat(), [x].flat())],
      })
    : family({ entropy: quadratic(), outcomes: space });

const scale = 0.75;
const squares = { value: (v) => scale * dot(v, v), gradient: (v) => v.map((x) => 2 * scale * x) };
const logs = {
  value: (v) => scale * total(v.map((x) => x && x * Math.log(x))),
  gradient: (v) => v.map((x) => scale * (Math.log(x) + 1)),
};

export const cases = [
  { space: subsets(4), entropy: shannon({ scale }), isExact: true },
  { space: choose(5, 2), entropy: shannon({ scale }), isExact: true },
  { space: choose(6, 4), entropy: shannon({ scale }), isExact: true },
  { space: rankings(3), entropy: shannon({ scale }), generator: logs },
  ...[
    ...spaces.filter(({ isInfinite }) => !isInfinite).map(({ space }) => space),
    choose(5, 2),
    matchings,
  ].map((space) => ({
    space,
    entropy: quadratic({ scale }),
    generator: squares,
  })),
].map((entry) => ({ ...entry, title: `${entry.entropy.name} on ${entry.space.name}` }));
