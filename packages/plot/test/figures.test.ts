import * as Plot from "@observablehq/plot";
import {
  alternatingLosses,
  choose,
  type Entropy,
  family,
  followTheLeader,
  GefError,
  interval,
  learner,
  market,
  naturals,
  product,
  quadratic,
  reals,
  shannon,
  subsets,
} from "gefkit";
import { describe, expect, test } from "vitest";
import { plotCumulant } from "../src/figures/cumulant.ts";
import { plotDensities } from "../src/figures/densities.ts";
import { plotDistributions } from "../src/figures/distributions.ts";
import { plotHull } from "../src/figures/hull.ts";
import { plotPrices } from "../src/figures/prices.ts";
import { plotRegret } from "../src/figures/regret.ts";
import { plotSimplex } from "../src/figures/simplex.ts";
import { getTexts, getYs, invertScale, parseLines, selectAll } from "./parse-figure.ts";

const matchClose = (values: number[], digits = 4) => values.map((value) => expect.closeTo(value, digits));
const createDie = (entropy: Entropy) =>
  family({ entropy, outcomes: [1, 2, 3, 4, 5, 6], statistic: (face) => [face] });
const createSignFamily = (entropy: Entropy, outcomes?: string[]) =>
  family({ entropy, outcomes, statistic: [[-1], [0], [1]] });
const coin = family({ entropy: shannon(), statistic: [[0], [1]] });
const geometric = family({ entropy: shannon(), outcomes: naturals(), statistic: (j) => [j] });
const normal = family({ entropy: shannon(), outcomes: reals(), statistic: (x) => [x, x * x] }).at([0, -0.5]);
const createLmsr = (outcomes: string[] | number = ["yes", "no"]) => market({ entropy: shannon(), outcomes });
const computeLogistic = (x: number) => 1 / (1 + Math.exp(-x));

describe("plotDistributions", () => {
  test("draws each mass at its outcome, and exact zeros hollow", () => {
    const figure = plotDistributions({
      sparse: createDie(quadratic()).fit([5]),
      bare: [0.5, 0.1, 0.1, 0.1, 0.1, 0.1],
    });
    const [sparse, bare] = parseLines(figure);
    expect(sparse.flat()).toEqual(matchClose([1, 0, 2, 0, 3, 0.1, 4, 0.2, 5, 0.3, 6, 0.4]));
    expect(bare[0]).toEqual(matchClose([1, 0.5]));
    expect(selectAll(figure, '[fill-opacity="0"]')).toHaveLength(2);
    expect(getTexts(figure)).toEqual(["sparse", "bare", "hollow: exactly 0"]);
  });

  test("pools records by a field, in its order", () => {
    const member = family({
      entropy: shannon(),
      outcomes: [{ t: 9 }, { t: 2 }, { t: 9 }, { t: 9 }],
      statistic: () => [0],
    }).at([0]);
    expect(parseLines(plotDistributions(member, { by: "t" }))[0].flat()).toEqual(
      matchClose([2, 0.25, 9, 0.75]),
    );
  });

  test("lists the most probable of many categories, with a note", () => {
    const labelled = createLmsr(Array.from({ length: 100 }, (_, i) => `w${i}`));
    labelled.trade({ w70: 2, w99: 1 });
    const figure = plotDistributions(labelled.member());
    expect(getTexts(figure, "y-axis tick label").slice(0, 3)).toEqual(["w70", "w99", "w0"]);
    expect(getTexts(figure)).toEqual(["The 20 heaviest of 100 outcomes"]);
  });

  test("downsamples many outcomes, and keeps an isolated maximum and minimum", () => {
    const masses = new Float64Array(200_000).fill(5e-6);
    [masses[123_457], masses[77_777]] = [1e-5, 0];
    const [points] = parseLines(plotDistributions(masses));
    expect(points.length).toBeLessThan(2000);
    const extremes = points.filter(([, y]) => Math.abs(y - 5e-6) > 4e-6).map(([x]) => x);
    expect(extremes).toEqual(matchClose([77_777, 123_457], 0));
  });

  test("lists the securities of a combinatorial member, each at the probability that it pays", () => {
    const pairs = family({ entropy: shannon(), outcomes: choose(["a", "b", "c"], 2) }).fit([0.9, 0.6, 0.5]);
    const any = family({ entropy: quadratic(), outcomes: subsets(["a", "b", "c"]) }).at([-1, 0.5, 9]);
    const figure = plotDistributions({ pairs, any });
    const ends = selectAll(figure, '[aria-label="rule"] line').map((rule) => rule.getAttribute("x2"));
    expect(ends.map((x) => invertScale(figure, "x", x))).toEqual(matchClose([0.9, 0.6, 0.5, 0, 0.25, 1]));
    expect(getTexts(figure, "y-axis tick label")).toEqual(["a", "b", "c"]);
    expect(getTexts(figure, "x-axis label")).toEqual(["probability that it pays"]);

    const many = family({ entropy: shannon(), outcomes: subsets(50) }).at({ 7: 1 });
    expect(getTexts(plotDistributions(many))).toEqual(["The 20 likeliest of 50 securities"]);
    expect(() => plotDistributions({ pairs, many })).toThrow("members.many has other securities");
    expect(() => plotDistributions({ bare: [1, 0, 0], pairs })).toThrow("over a combinatorial space");
    expect(() => plotDistributions(pairs, { by: "column" })).toThrow("without by");
  });

  test("draws the counts from 0 until little mass is left", () => {
    const [points] = parseLines(plotDistributions(geometric.at([-Math.LN2])));
    expect(points.length).toBeGreaterThan(7);
    expect(points.flat()).toEqual(matchClose(points.flatMap((_, j) => [j, 2 ** -(j + 1)])));
  });
});

test("plotDensities draws a normal density over its default range, or over x.domain", () => {
  const [points] = parseLines(plotDensities(normal));
  expect(getYs(points)).toEqual(
    matchClose(points.map(([x]) => Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI))),
  );
  expect(points[0][0]).toSatisfy((x: number) => x < -3 && x > -5);
  expect(parseLines(plotDensities(normal, { x: { domain: [1, 9] } }))[0].at(-1)).toEqual(matchClose([9, 0]));
});

test("plotSimplex runs from corner to corner, along the family, in an equilateral triangle", () => {
  const figure = plotSimplex(createSignFamily(shannon()));
  const masses = (parseLines(figure).at(-1) ?? []).map(([x, y]) => [
    1 - x - y / Math.sqrt(3),
    (2 * y) / Math.sqrt(3),
    x - y / Math.sqrt(3),
  ]);
  expect([masses[0], masses.at(-1)].flat()).toEqual(matchClose([1, 0, 0, 0, 0, 1]));
  expect(masses.length).toBeGreaterThan(80);
  for (const [p, q, r] of masses) expect(q * q).toBeCloseTo(p * r, 4);
  const getPixelSize = (axis: "x" | "y") =>
    Math.abs(invertScale(figure, axis, 1) - invertScale(figure, axis, 0));
  expect(getPixelSize("x") / getPixelSize("y")).toBeCloseTo(1, 6);
});

test("plotHull draws the extreme payoffs, and the path from the opening prices", () => {
  const square = market({
    entropy: shannon(),
    payoff: [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
    ],
  });
  square.replay([{ bundle: [1, 0] }, { bundle: [0, -2] }]);
  const [path] = parseLines(plotHull(square));
  expect(path.flat()).toEqual(
    matchClose([0.5, 0.5, computeLogistic(1), 0.5, computeLogistic(1), computeLogistic(-2)]),
  );

  const cloud = Array.from({ length: 20_000 }, (_, i) => [3 + Math.sin(i), 3 + Math.cos(1.7 * i)]);
  cloud.splice(12_345, 0, [0, 0], [9, 0], [0, 9]);
  const [hull] = parseLines(plotHull(family({ entropy: shannon(), statistic: cloud })), "hull");
  expect(hull.map((point) => point.map((x) => Math.round(x) + 0).join()).sort()).toEqual([
    "0,0",
    "0,9",
    "9,0",
  ]);
});

describe("plotCumulant", () => {
  test("draws the gap from the tangent at `other` up to C(theta)", () => {
    const figure = plotCumulant(coin, [0], [Math.log(3)]);
    const gap = 0.75 * Math.log(3) - Math.LN2;
    const [rule] = selectAll(figure, '[aria-label="rule"] line');
    const ends = ["y1", "y2"].map((end) => invertScale(figure, "y", rule.getAttribute(end)));
    expect(ends).toEqual(matchClose([Math.LN2 - gap, Math.LN2], 9));
    expect(getTexts(figure)).toContain("divergence D(θ, θ′) = 0.1308");
    const [, points] = parseLines(figure);
    expect(getYs(points)).toEqual(matchClose(points.map(([x]) => Math.log1p(Math.exp(x)))));
  });

  test("takes a slice through several columns", () => {
    const [, points] = parseLines(plotCumulant(createLmsr(), { yes: 2 }, { no: 1 }));
    expect(getYs(points)).toEqual(
      matchClose(points.map(([t]) => Math.log(Math.exp(2 * t) + Math.exp(1 - t)))),
    );
  });

  test("does not throw when the boundary of the domain is at a round value of t", () => {
    const normals = family({ entropy: shannon(), outcomes: reals(), statistic: (x) => [x, x * x] });
    expect(getTexts(plotCumulant(normals, [1, -0.2], [0, -1]))).toContain("C = ∞");
  });

  test("marks where C is infinite", () => {
    const figure = plotCumulant(geometric, [5], [-1]);
    expect(getTexts(figure)).toEqual(expect.arrayContaining(["C = ∞", "divergence D(θ, θ′) = ∞"]));
    expect(figure.outerHTML).not.toMatch(/NaN|Infinity/);
  });
});

describe("plotPrices", () => {
  test("starts at the opening prices, and does not modify the market", () => {
    const open = market({ entropy: shannon(), outcomes: ["yes", "no"], shares: [1, 0] });
    open.replay([{ bundle: { yes: 1 } }, { bundle: [1, 5] }]);
    const before = open.ledger();
    expect(getYs(parseLines(plotPrices(open))[0])).toEqual(matchClose([1, 2, -2].map(computeLogistic)));
    expect(open.ledger()).toEqual(before);
  });

  test("shows the most traded of many securities, and keeps a spike among many trades", () => {
    const wide = createLmsr(100);
    for (let t = 0; t < 6000; t++) wide.trade({ 93: t === 4321 ? 30 : t === 4322 ? -30 : 1e-6 });
    const figure = plotPrices(wide);
    expect(getTexts(figure)).toEqual(
      expect.arrayContaining(["security 93", "The 8 most traded of 100 securities"]),
    );
    expect(
      parseLines(figure)[7]
        .filter(([, y]) => y > 0.5)
        .flat(),
    ).toEqual(matchClose([4322, 1], 1));
  });
});

test("plotRegret draws regret and bound, and labels a path that has no bound", () => {
  const leader = followTheLeader({ experts: 2 }).play(alternatingLosses(), 100);
  const hedge = learner({ entropy: shannon(), experts: 2, horizon: 100 }).play(alternatingLosses(), 100);
  const figure = plotRegret({ leader, hedge });
  const [regret, bound] = parseLines(figure).map((points) => points.at(-1));
  expect(regret).toEqual(matchClose([100, 49.75], 3));
  expect(bound).toEqual(matchClose([100, Math.sqrt(50 * Math.LN2)], 3));
  expect(getTexts(figure)).toEqual(["leader (no bound)", "hedge", "bound: hedge"]);
});

describe("every figure", () => {
  const label = "<b>&\u0007</b>";
  const labels = [label, "b", "c"];
  const path = learner({ entropy: shannon(), experts: 2 }).run([[0, 1]]);
  const figures: Record<string, (options?: Plot.PlotOptions) => ReturnType<typeof plotHull>> = {
    plotDistributions: (options) => plotDistributions({ [label]: createLmsr(labels).member() }, options),
    plotDensities: (options) => plotDensities({ [label]: normal }, options),
    plotSimplex: (options) => plotSimplex(createSignFamily(quadratic(), labels), options),
    plotHull: (options) => plotHull(createLmsr(labels), options),
    plotCumulant: (options) =>
      plotCumulant(
        family({ entropy: shannon(), statistic: [[0], [1]], columns: [label] }),
        [1],
        [0],
        options,
      ),
    plotPrices: (options) => plotPrices(createLmsr(labels), options),
    plotRegret: (options) => plotRegret({ [label]: path }, options),
  };
  const getMimeBundle = (figure: object) => Reflect.get(figure, Symbol.for("Jupyter.display"))();

  test.each(Object.entries(figures))("%s is one SVG for Jupyter, whose labels stay text", (_, plot) => {
    const svg = getMimeBundle(plot())["image/svg+xml"];
    expect(svg).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
    expect(svg).toContain("&lt;b&gt;&amp; &lt;/b&gt;");
    expect(svg).not.toMatch(/<b>|NaN|undefined/);
  });

  test.each(Object.entries(figures))("%s takes Plot's options, and throws on unknown ones", (name, plot) => {
    const marks = [Plot.text(["mine"], { frameAnchor: "middle" })];
    const figure = plot({ width: 777, title: "<i>", color: { range: ["#123456"] }, marks });
    expect(getMimeBundle(figure)["text/html"]).toMatch(/&lt;i&gt;.*width="777".*#123456.*mine/s);
    expect(() => plot({ widht: 1 } as never)).toThrow(`${name} has no option "widht"`);
  });

  test("lets a shorthand, a scheme or a logarithmic axis replace its defaults", () => {
    const figure = plotDistributions([0.9, 0.1], {
      grid: false,
      color: { scheme: "set1" },
      y: { type: "log" },
    });
    expect(selectAll(figure, '[aria-label="y-grid"]')).toEqual([]);
    expect(figure.outerHTML).toContain("#e41a1c");
    expect(getYs(parseLines(figure)[0])).toEqual(matchClose([0.9, 0.1]));
  });

  test("writes ticks with equal digits, and widens its margin for them", () => {
    const getTicks = (payoff: number[][]) =>
      getTexts(plotHull(market({ entropy: shannon(), payoff })), "y-axis tick label");
    expect(
      getTicks([
        [0, 2010],
        [1, 2020],
      ]),
    ).toContain("2015");
    expect(
      getTicks([
        [0, 0],
        [1, 2e-20],
      ]),
    ).toEqual(expect.arrayContaining(["0", "0.4e−20", "1.0e−20"]));
    const wide = plotHull(
      market({
        entropy: shannon(),
        payoff: [
          [0, 1e6],
          [1, 1e6 + 1],
        ],
      }),
    );
    expect(invertScale(wide, "x", 100)).toBeLessThan(0);
  });
});

test.each<[string, () => unknown]>([
  [
    "members has 9 entries",
    () => plotDistributions(Object.fromEntries([..."abcdefghi"].map((name) => [name, [1]]))),
  ],
  ["members.b is an object", () => plotDistributions({ b: coin as never })],
  ["members sums to 2", () => plotDistributions([1, 1])],
  ["use plotDensities", () => plotDistributions(normal)],
  ...[plotDensities, plotDistributions].map((plot): [string, () => unknown] => {
    const outcomes = product(interval(0, 1), interval(0, 1));
    return [
      "over pairs",
      () => plot(family({ entropy: shannon(), outcomes, statistic: (pair) => pair }).at([-2, -2]) as never),
    ];
  }),
  ["use plotDistributions", () => plotDensities(geometric.at([-1]))],
  [
    "members.b has other outcomes",
    () => plotDistributions({ a: createLmsr().member(), b: createLmsr(["no", "yes"]).member() }),
  ],
  ["by gives undefined", () => plotDistributions(coin.at([0]), { by: "size" })],
  ["x.domain[1] is Infinity", () => plotDensities(normal, { x: { domain: [0, Infinity] } })],
  ["6 outcomes and 1 columns", () => plotSimplex(createDie(shannon()))],
  ["points has length 2", () => plotSimplex(createSignFamily(shannon()), { points: [0.5, 0.5] })],
  ["needs two securities", () => plotHull(coin)],
  ["needs a finite list", () => plotHull(geometric)],
  ["theta equals other", () => plotCumulant(createLmsr(), [1, 2], [1, 2])],
  ["C is infinite at other", () => plotCumulant(geometric, [-1], [1])],
  ['securities names "maybe"', () => plotPrices(createLmsr(), { securities: ["maybe"] })],
  ["has a duplicate entry", () => plotPrices(createLmsr(), { securities: ["yes", 0] })],
  ["run() or play()", () => plotRegret(followTheLeader({ experts: 2 }) as never)],
])("invalid input throws: %s", (message, plot) => {
  expect(plot).toThrow(GefError);
  expect(plot).toThrow(message);
});

test("equal outcomes are drawn as one, with their total mass", () => {
  const member = family({ entropy: shannon(), outcomes: [2, 1, 2, 2], statistic: () => [0] }).at([0]);
  expect(parseLines(plotDistributions(member))[0].flat()).toEqual(matchClose([1, 0.25, 2, 0.75]));
});

test("an axis with no extent has a short tick", () => {
  expect(getTexts(plotPrices(createLmsr(3)), "y-axis tick label")).toEqual(["0.333333"]);
});

test("a clip is named by its frame, so that figures from different runs can share a page", () => {
  const [first, repeated, narrow] = [640, 640, 300].map((width) => {
    const figure = plotDensities(normal, { width });
    const [{ id }] = selectAll(figure, "clipPath");
    expect(new Set(selectAll(figure, "[clip-path]").map((mark) => mark.getAttribute("clip-path")))).toEqual(
      new Set([`url(#${id})`]),
    );
    return id;
  });
  expect(repeated).toBe(first);
  expect(narrow).not.toBe(first);
});

test("the path starts at the opening prices, however large the trades since", () => {
  const traded = market({ entropy: shannon(), outcomes: ["yes", "no"], shares: [0.3, 0] });
  traded.trade([1e17, 1e17]);
  expect(parseLines(plotPrices(traded))[0][0]).toEqual(matchClose([0, computeLogistic(0.3)]));
});
