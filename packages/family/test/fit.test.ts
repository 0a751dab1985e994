import { burg, quadratic, separable, shannon, spherical, tsallis } from "@gefkit/entropy";
import { createRandom } from "@gefkit/numerics";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";
import { EvaluationBudget } from "../src/fit/budget.ts";

const faces = [1, 2, 3, 4, 5, 6];
const createDie = (statistic = (x) => [x], entropy = shannon()) =>
  family({ entropy, outcomes: faces, statistic });
const jaynes = [0.05435317, 0.07877155, 0.11415998, 0.1654468, 0.23977444, 0.34749407];
const computeDotProduct = (x, y) => Array.from(x).reduce((total, entry, j) => total + entry * y[j], 0);

describe("published figures", () => {
  test("Jaynes's die with mean 4.5, as in maxentropy's notebooks", () => {
    const { theta, distribution, location } = createDie().fit([4.5]);
    expectNear(theta, [0.37104894], 1e-8);
    expectNear(distribution, jaynes, 1e-8);
    expect(location).toBe("interior");
  });

  test.each([
    [shannon(), 0.07],
    [burg(), 0.053],
  ])("the joint cell of a 2 × 2 table with margins 0.7 and 0.1 (%#)", (entropy, cell) => {
    expectNear(
      family({
        entropy,
        statistic: [
          [1, 1],
          [1, 0],
          [0, 1],
          [0, 0],
        ],
      }).fit([0.7, 0.1]).distribution[0],
      cell,
      5e-4,
    );
  });

  test.each([
    [shannon, [28.911, 31.396, 29.003, 31.497, 29.033, 31.529]],
    [quadratic, [28.907, 31.397, 29.005, 31.495, 29.037, 31.528]],
    [(options) => tsallis(0.5, options), [28.913, 31.396, 29.002, 31.498, 29.031, 31.53]],
  ])("the calibrated weights of 200 schools, as in CVXR's survey example (%#)", (createEntropy, weights) => {
    const cells = [15, 127, 13, 12, 9, 24].flatMap((count, cell) => new Array(count).fill(cell));
    const statistic = (cell) => ({ E: cell < 2, H: cell >= 2 && cell < 4, M: cell >= 4, yes: cell % 2 });
    const schools = family({
      entropy: createEntropy({ measure: cells.map(() => 1 / 200) }),
      outcomes: cells,
      statistic,
    });
    const fit = schools.fit({ E: 4421 / 6194, H: 755 / 6194, M: 1018 / 6194, yes: 5122 / 6194 });
    expectNear(
      weights.map((weight, cell) => 6194 * fit.probability(cell) - weight),
      [0, 0, 0, 0, 0, 0],
      5e-4,
    );
  });
});

describe("targets on and outside the boundary", () => {
  test("a steep entropy gives the limit and no θ; a sparse one gives a θ that reproduces it", () => {
    expect(createDie().fit([6])).toMatchObject({
      location: "boundary",
      theta: null,
      cumulant: null,
      distribution: Float64Array.of(0, 0, 0, 0, 0, 1),
    });
    for (const entropy of [quadratic(), spherical(), tsallis(10)]) {
      const { theta, location } = createDie(undefined, entropy).fit([6]);
      expect(location).toBe("boundary");
      expectNear(createDie(undefined, entropy).at(theta).distribution, [0, 0, 0, 0, 0, 1], 0);
    }
  });

  test("a mean 2⁻⁴⁰ inside is interior, with the right θ", () => {
    const { theta, location } = family({ entropy: shannon(), statistic: [[0], [1]] }).fit([1 - 2 ** -40]);
    expect(location).toBe("interior");
    expectNear(theta, [Math.log(2 ** 40 - 1)], 1e-12);
  });

  test("burg has full accuracy near an oblique face", () => {
    // Masses (1 − ε)/2, (1 − ε)/2 on the face x + y = 1 and ε at the origin, split evenly by symmetry about (½, ½).
    const gap = 2 ** -40;
    const { distribution } = family({
      entropy: burg(),
      statistic: [
        [1, 0],
        [0.5, 0.5],
        [0, 1],
        [0, 0],
      ],
    }).fit([0.5 - gap, 0.5 - gap]);
    expectNear(distribution, [...new Array(3).fill((1 - 2 * gap) / 3), 2 * gap], 1e-14);
  });

  test.each([
    [(x) => [x], [6.5]],
    [(x) => [x, x * x], [3.5, 12.3]],
    [(x) => [x, 2 * x + 1], [4.5, 10.1]],
    [(x) => [x, 2 * x + 1], [4.5, 10 + 1e-11]],
  ])("a mean outside the hull throws with a separating direction (%#)", (statistic, mean) => {
    const { direction } = expectGefError(() => createDie(statistic).fit(mean), "mean-outside-hull");
    expect(computeDotProduct(direction, mean)).toBeGreaterThan(
      Math.max(...faces.map((x) => computeDotProduct(direction, statistic(x)))),
    );
    expect(createDie(statistic).generator(mean)).toBe(Infinity);
  });

  test("the error names a column that cannot reach its target", () => {
    expectGefError(
      () => createDie((x) => ({ face: x, never: 0 })).fit([3, 0.1]),
      "mean-outside-hull",
      /column "never"/,
    );
  });

  test("a mean within rounding of a vertex of a thin hull is on the boundary", () => {
    const subject = family({
      entropy: shannon(),
      statistic: [
        [0, 0],
        [2, 0],
        [1.999999836, -2e-9],
      ],
    });
    expect(subject.fit([1.9999999999999998, -2.4133520225888207e-18]).location).toBe("boundary");
  });

  test("bounds narrow the hull", () => {
    const capped = createDie(undefined, shannon({ bounds: [0, 0.25] }));
    expect(capped.fit([4.5])).toMatchObject({ location: "boundary", theta: null });
    expectNear(capped.fit([4.5]).distribution, [0, 0, 0.25, 0.25, 0.25, 0.25], 0);
    expectGefError(() => capped.fit([4.51]), "mean-outside-hull");
    const floored = createDie(undefined, shannon({ bounds: [0.1, 1] }));
    expectNear(floored.at(floored.fit([4.5]).theta).distribution, [0.1, 0.1, 0.1, 0.1, 0.1, 0.5], 1e-15);
  });

  test("θ need not round-trip when the support is small, but p does", () => {
    const subject = family({
      entropy: quadratic(),
      statistic: [
        [2, 0],
        [1, 0],
        [0, 1],
        [0, -1],
      ],
    });
    const fit = subject.fit([15 / 8, 0]);
    expect(fit.location).toBe("interior");
    expectNear(subject.at(fit.theta).distribution, [7 / 8, 1 / 8, 0, 0], 1e-15);
  });
});

describe("a target at a column's minimum or maximum", () => {
  // Rows 1 and 2 are the face. They are half of the first table, and a small part of the second.
  const few = [
    [0, 5],
    [1, 0],
    [1, 4],
    [0, -5],
  ];
  const many = [...few, ...Array.from({ length: 20 }, (_, i) => [-i, i])];

  test.each([[few], [many]])("is fitted to the rows that share it (%#)", (statistic) => {
    const expected = statistic.map((_, i) => [0, 0.25, 0.75][i] ?? 0);
    const measure = statistic.map((_, i) => 1 + i);
    const steep = family({ entropy: shannon({ measure }), statistic }).fit([1, 3]);
    expect(steep).toMatchObject({ location: "boundary", theta: null });
    expectNear(steep.distribution, expected, 1e-15);

    const sparse = family({ entropy: quadratic({ measure, scale: 3 }), statistic });
    const { theta, location } = sparse.fit([1, 3]);
    expect(location).toBe("boundary");
    // The slopes 6p/ν on the face are 0.75 and 1.5, and row 0 is the last to lose its mass.
    expectNear(theta, [0.75 + (5 * 0.75) / 4, 0.75 / 4], 1e-8);
    expectNear(sparse.at(theta).distribution, expected, 1e-15);
  });

  test("is interior if the other rows have no measure, and outside if those on it have none", () => {
    const fitWithMeasure = (measure) => family({ entropy: shannon({ measure }), statistic: few }).fit([1, 3]);
    expect(fitWithMeasure([0, 1, 1, 0]).location).toBe("interior");
    expectGefError(() => fitWithMeasure([1, 0, 0, 1]), "mean-outside-hull");
  });

  test("throws if the rows that share it cannot meet the other targets", () => {
    expectGefError(() => family({ entropy: shannon(), statistic: few }).fit([1, 4.5]), "mean-outside-hull");
  });

  test("is shared by a row one ulp away", () => {
    const statistic = [[0], [1 - 2 ** -53], [1]];
    expectNear(family({ entropy: shannon(), statistic }).fit([1]).distribution, [0, 0.5, 0.5], 1e-15);
  });
});

describe("ill-conditioned columns", () => {
  test.each([
    [(x) => [x, 2 * x + 1], [4.5, 10]],
    [(x) => [7, x, 0.1 * x + 0.3], [7, 4.5, 0.75]],
    [(x) => [1e9 + x / 3, x], [1e9 + 1.5, 4.5]],
    [(x) => [x * 1e-170], [4.5e-170]],
    [(x) => [x * 1e170], [4.5e170]],
  ])("repeated, constant, offset and extreme columns give Jaynes's die (%#)", (statistic, mean) => {
    expectNear(createDie(statistic).fit(mean).distribution, jaynes, 1e-8);
  });

  test("powers of years fit as powers of their centred values do", () => {
    const computePowers = (x) => [x, x * x, x ** 3];
    const p = [0.125, 0.0625, 0.25, 0.3125, 0.125, 0.125];
    const fitStatistic = (statistic) =>
      createDie(statistic).fit(
        [0, 1, 2].map((j) =>
          computeDotProduct(
            p,
            faces.map((x) => statistic(x)[j]),
          ),
        ),
      ).distribution;
    expectNear(
      fitStatistic((x) => computePowers(x + 2000)),
      fitStatistic(computePowers),
      1e-9,
    );
  });

  test.each([shannon(), quadratic(), burg(), tsallis(3), spherical()])(
    "$name meets the moments of a large sorted table with a rare column",
    (entropy) => {
      const random = createRandom(1);
      const rows = Array.from({ length: 12_000 }, (_, i) => [
        i,
        -1e4 * Math.log(random()),
        Number(i % 4001 === 7),
      ]);
      const target = [7000, 0.8e4, 1e-3];
      const subject = family({ entropy, statistic: rows });
      const { distribution, theta } = subject.fit(target);
      const deviations = [3464, 1e4, 0.0158];
      expectNear(
        target.map(
          (v, j) =>
            (computeDotProduct(
              distribution,
              rows.map((row) => row[j]),
            ) -
              v) /
            deviations[j],
        ),
        [0, 0, 0],
        1e-9,
      );
      expectNear(subject.at(theta).distribution, distribution, 1e-6, 1 / rows.length);
    },
  );
});

test.each([shannon(), quadratic()])(
  "$name throws on a distant target, with a direction that separates it from every row",
  (entropy) => {
    // One row invalidates the obvious direction, (1, 1), and a sample may omit it.
    const random = createRandom(2);
    const rows = Array.from({ length: 9000 }, (_, i) => (i === 4321 ? [8, -3] : [random(), random()]));
    rows[0] = [-3, 3];
    const { direction } = expectGefError(
      () => family({ entropy, statistic: rows }).fit([2, 2]),
      "mean-outside-hull",
    );
    expect(Math.max(...rows.map((row) => computeDotProduct(row, direction)))).toBeLessThan(
      computeDotProduct([2, 2], direction),
    );
  },
);

describe("targets on which an undamped Newton's method fails", () => {
  const computeResiduals = (rows, { distribution }, target) =>
    target.map(
      (v, j) =>
        computeDotProduct(
          distribution,
          rows.map((row) => row[j]),
        ) - v,
    );

  test.each([shannon(), quadratic(), burg(), spherical()])(
    "$name fits eight powers of x, nearly all on two points",
    (entropy) => {
      const rows = Array.from({ length: 600 }, (_, i) =>
        Array.from({ length: 8 }, (_, j) => (i / 600) ** (j + 1)),
      );
      const masses = rows.map((_, i) => 1e-7 / 600 + (i === 3 || i === 599 ? (1 - 1e-7) / 2 : 0));
      const target = computeResiduals(rows, { distribution: masses }, new Array(8).fill(0));
      const fit = family({ entropy, statistic: rows }).fit(target);
      expect(fit.location).toBe("interior");
      expectNear(computeResiduals(rows, fit, target), new Array(8).fill(0), 1e-10);
    },
  );

  test.each([
    [12, 0.353333],
    [30, 0.304762],
  ])("a piecewise-linear f on %i outcomes reaches cvxpy's minimum", (n, minimum) => {
    const rows = Array.from({ length: n }, (_, i) => [i / n, (i / n) ** 2]);
    expectNear(
      family({ entropy: separable({ f: (u) => Math.abs(u - 1 / n) }), statistic: rows }).generator([
        0.6, 0.42,
      ]),
      minimum,
      1e-6,
    );
  });

  test("a simplex gets its unique distribution, though the slopes span 100 orders of magnitude", () => {
    const statistic = [
      [7, -1, -3],
      [3, -2, -3],
      [-3, 4, 0],
      [-8, -2, 2],
    ];
    const masses = [1 - 7 * 2 ** -30, 2 ** -30, 2 ** -29, 2 ** -28];
    const subject = family({ entropy: tsallis(9, { measure: [0.2, 1e6, 1.5, 1e3] }), statistic });
    const { distribution, theta } = subject.fit(
      computeResiduals(statistic, { distribution: masses }, [0, 0, 0]),
    );
    expectNear(distribution, masses, 1e-15);
    // The slope (p/ν)⁸/8 is negligible at the other three vertices.
    const heights = statistic.map(
      (row) =>
        (computeDotProduct(row, theta) - computeDotProduct(statistic[1], theta)) /
        ((masses[0] / 0.2) ** 8 / 8),
    );
    expectNear(heights, [1, 0, 0, 0], 1e-12);
  });

  test.each([
    [2, 1e-10],
    [3, 1e-6],
    [4, 1e-14],
    [0.5, 1e14],
  ])("tsallis(%f) keeps slopes affine along a line, beside rows of measure %f", (alpha, small) => {
    // The last two rows leave the line in two directions, so the moments alone fix their masses.
    const statistic = [...[0, 1, 2, 3].map((x) => [x, 2 * x, x + 1]), [1, -3, 0], [4, 7, -2]];
    const masses = [...[1, 2, 3, 4].map((slope) => slope ** (1 / (alpha - 1)) / 16), 1 / 8];
    masses.push(1 - masses.reduce((total, mass) => total + mass));
    const entropy = tsallis(alpha, { measure: [1, 1, 1, 1, small, small ** 2] });
    const fit = family({ entropy, statistic }).fit(
      computeResiduals(statistic, { distribution: masses }, [0, 0, 0]),
    );
    expectNear(fit.distribution, masses, 1e-13);
  });

  test("a user's f keeps slopes affine along a line, beside rows of tiny measure", () => {
    const statistic = [...[0, 1, 2, 3].map((x) => [x, 2 * x, x + 1]), [1, -3, 0], [4, 7, -2]];
    const masses = [1, 2, 3, 4, 2, 4].map((weight) => weight / 16);
    const entropy = separable({ f: (u) => u * u, measure: [1, 1, 1, 1, 1e-10, 1e-20] });
    const fit = family({ entropy, statistic }).fit(
      computeResiduals(statistic, { distribution: masses }, [0, 0, 0]),
    );
    expectNear(fit.distribution, masses, 1e-9);
  });

  test("measures that span 30 orders of magnitude are fitted, with slack or without", () => {
    const random = createRandom(2);
    for (let run = 0; run < 60; run++) {
      const rows = Array.from({ length: 12 }, () => [Math.floor(5 * random()), random(), random()]);
      const entropy = tsallis([0.1, 2.5, 4][run % 3], { measure: rows.map(() => 1e-30 ** random()) });
      const target = computeResiduals(rows, { distribution: rows.map(() => 1 / 12) }, [0, 0, 0]);
      const slack = (run % 2) / 1000;
      const fit = family({ entropy, statistic: rows }).fit(target, { slack });
      expectNear(computeResiduals(rows, fit, target), [0, 0, 0], slack + 1e-12);
    }
  });

  test("slopes of 1e240 are within range", () => {
    const masses = [1 / 2, 1 / 4, 1 / 4];
    const statistic = [
      [0, 0],
      [1, 0],
      [0, 1],
    ];
    const entropy = tsallis(9, { measure: [1e-3, 1e-30, 1e-15] });
    expectNear(family({ entropy, statistic }).fit([1 / 4, 1 / 4]).distribution, masses, 1e-13);
  });

  test("a target that a column's offset has rounded out of the hull is fitted", () => {
    const statistic = [
      [8, 6, 1e9 + 2],
      [7, 6, 1e9 + 6],
      [0, 6, 1e9 + 8],
      [1, 6, 1e9 + 6],
    ];
    const { mean } = family({ entropy: shannon(), statistic }).fit([8 - 1.6e-8, 6, 1e9 + 2]);
    expectNear(mean[0], 8 - 1.6e-8, 1e-13);
    expectNear(mean[2], 1e9 + 2, 1e-6);
  });

  test("a measure that makes θ overflow or underflow throws bad-input", () => {
    expectGefError(
      () => createDie(undefined, tsallis(30, { measure: new Array(6).fill(1e12) })).fit([4]),
      "bad-input",
      /measure/,
    );
  });
});

describe("slack", () => {
  test("the fit stops at the near edge of the slack, or does not move at all", () => {
    expectNear(createDie().fit([5], { slack: 0.5 }).distribution, jaynes, 1e-8);
    expect(createDie().fit([3.7], { slack: 0.5 }).theta).toEqual(Float64Array.of(0));
  });

  test("a target exactly its slack away from a column of zeros is met", () => {
    const subject = createDie((x) => [x, 0], tsallis(3, { measure: [0.18, 0.45, 0.21, 0.14, 0.3, 0.7] }));
    for (let face = 2; face < 5; face += 0.25)
      expectNear(subject.fit([face, 5.5e-11], { slack: [0, 5.5e-11] }).mean, [face, 0], 1e-12);
  });

  test("it reconciles targets that conflict, and the fit throws if it is too small", () => {
    const duplicated = createDie((x) => ({ a: x, b: x }));
    expectNear(duplicated.fit([4.4, 4.7], { slack: 0.2 }).distribution, jaynes, 1e-8);
    expectNear(duplicated.fit([4.5, 4.7], { slack: { b: 0.3 } }).distribution, jaynes, 1e-8);
    expectGefError(() => duplicated.fit([4.4, 4.7], { slack: 0.1 }), "mean-outside-hull");
    expect(createDie().fit([6.5], { slack: 0.5 }).location).toBe("boundary");
  });
});

test("fitOutcomes fits the mean of the observations, and throws on an unknown outcome", () => {
  expectNear(createDie().fitOutcomes([4, 5, 3, 6]).distribution, jaynes, 1e-8);
  expect(createDie().fitOutcomes([6, 6, 6]).location).toBe("boundary");
  expectGefError(() => createDie().fitOutcomes([4, 7]), "bad-input", /observed\[1\] is 7/);
});

test("a complete family fits a distribution itself", () => {
  const coin = family({ entropy: shannon(), outcomes: ["heads", "tails"] });
  expectNear(coin.at(coin.fit({ heads: 0.25, tails: 0.75 }).theta).distribution, [0.25, 0.75], 2e-16);
  expect(coin.fit([1, 0])).toMatchObject({ theta: null, location: "boundary" });
  expectGefError(() => coin.fit([0.5, 0.6]), "mean-outside-hull");
});

test("fit gives a θ that reproduces it, where offsets leave a face no clear normal", () => {
  const statistic = [
    [1e9, 1e9, 0.4447329861854849],
    [1e9, 1000000002.1205767, 0.560998288149844],
    [1e9, 1000000005.3773245, -1.0605638986633052],
    [1e9, 1000000002.1284393, 2.6950608193058208],
    [1e9 + 1, 1e9, 817806.091726045],
  ];
  const target = [1e9, 1000000002.1284393, 2.6950608169222523];
  const subject = family({ entropy: quadratic(), statistic });
  const { theta, distribution, mean } = subject.fit(target);
  expectNear(mean, target, 4e-6);
  expectNear(subject.at(theta).distribution, distribution, 1e-6);
});

test("a target at the least row that has any measure is on the boundary", () => {
  const entropy = quadratic({ measure: [1, 0, 1, 1] });
  expect(family({ entropy, statistic: [[1], [-1], [0], [1]] }).fit([0]).location).toBe("boundary");
});

test.each(Array.from({ length: 21 }, (_, ulps) => ulps))(
  "a target on a face is fitted under a measure spanning 1e18, with f scaled by 1 + %i ulps",
  (ulps) => {
    const f = (u) => ((u * u * u * u * u * u) / 30) * (1 + ulps * Number.EPSILON);
    const entropy = separable({ f, measure: [1e-16, 1e-6, 1e-10, 1e-24] });
    // biome-ignore format: all rows but the third have x = 2y
    const statistic = [[4, 2, -3], [-6, -3, 0], [-5, -4, -5], [-6, -3, -1]];
    const { location, distribution } = family({ entropy, statistic }).fit([-26 / 11, -13 / 11, -16 / 11]);
    expect(location).toBe("boundary");
    expectNear(distribution, [4 / 11, 3 / 11, 0, 4 / 11], 1e-12);
  },
);

describe("rounding in the last bits", () => {
  const ulpOfOne = Number.EPSILON;

  test.each([shannon(), quadratic()])(
    "$name ignores it in a column that is constant on the face",
    (entropy) => {
      const statistic = [
        [0, 1 - ulpOfOne / 2],
        [0, 1],
        [-1, 3],
        [-2, 5],
      ];
      expectNear(family({ entropy, statistic }).fit([0, 1]).distribution, [0.5, 0.5, 0, 0], 1e-15);
    },
  );

  test.each([-2, 0, 2])("a constant column has no faces, with its target %i ulps off", (ulps) => {
    const subject = createDie((x) => [7 + 4 * ulpOfOne * [2, -2, 0, 1, -2, 2][x - 1], x]);
    const { location, distribution } = subject.fit([7 + 4 * ulpOfOne * ulps, 4.5]);
    expect(location).toBe("interior");
    expectNear(distribution, jaynes, 1e-8);
  });

  test("a target one ulp more than its slack from a column of zeros is met", () => {
    const fit = createDie((x) => [x, 0]).fit([4.5, 1 + ulpOfOne], { slack: [0, 1] });
    expectNear(fit.distribution, jaynes, 1e-8);
  });
});

describe("the evaluation budget", () => {
  const table = { data: new Float64Array(6), rows: 6, columns: 1 };

  test("is shared by all engines and passes, and ends in not-converged", () => {
    const budget = new EvaluationBudget(table);
    let callCount = 0;
    const engine = { maximize: () => callCount++ };
    const engines = [budget.meterEngine(engine), budget.meterEngine(engine)];
    const exhaustBudget = () => {
      for (let i = 0; i < 1e5; i++) engines[i % 2].maximize(table.data);
    };
    const { message } = expectGefError(exhaustBudget, "not-converged");
    expect(message).toContain(`in ${callCount} evaluations`);
    expectGefError(() => budget.recordPasses(1), "not-converged");
  });
});

test("a fit that meets its moments is accepted, though the rounding of f prevents further refinement", () => {
  const entropy = separable({ f: (u) => (u ** 3 - 1 - 3 * (u - 1)) / 6 });
  const statistic = Array.from({ length: 100 }, (_, i) => [(i + 0.5) / 100]);
  const { distribution } = family({ entropy, statistic }).fit([0.6]);
  expectNear(distribution, family({ entropy: tsallis(3), statistic }).fit([0.6]).distribution, 1e-8);
});

test("a near point mass whose mean rounds off its face has a bounded θ and an accurate generator", () => {
  // biome-ignore format: one table
  const statistic = [[-0.65, 2000], [0, 0], [0, 1999.55], [-1, 2002]];
  const members = family({ entropy: shannon({ measure: [2, 0, 1, 0.01] }), statistic });
  const mean = members.mean([40, -10]);
  expect(Math.hypot(...members.fit(mean).theta)).toBeLessThan(1e3);
  // All but 1e-13 of the mass is on a row of measure 1.
  expectNear(members.generator(mean), 0, 1e-10);
});

test("a spherical fit 1e-9 from a vertex does not stop on the vertex", () => {
  const statistic = [0, 0, -3, -1, -3, -2, -1].map((x) => [(x + 1) * 2 ** -31, x]);
  const gap = 9.110006140046766e-10;
  const entropy = spherical({ scale: 98719.23454538228 });
  const { distribution } = family({ entropy, statistic }).fit([(1 - gap) * 2 ** -31, -gap]);
  expectNear([distribution[3], distribution[6]], [gap / 2, gap / 2], 1e-15);
});
