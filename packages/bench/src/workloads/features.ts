import { createEntropy, createGrid, type Library, type Workload } from "../workload.ts";

const tables = [
  [100, 3],
  [1e4, 10],
  [3e5, 30],
];

const createFamily = (gefkit: Library, name: string, data: Float64Array, rows: number, columns: number) =>
  gefkit.family({ entropy: createEntropy(gefkit, name), statistic: { data, rows, columns } });

export const member: Workload = {
  module: "features",
  kind: "member",
  title: "the mean at θ, in a family already built",
  rows: createGrid(["shannon", "quadratic", "burg"], tables),
  prepareRun(gefkit, { table, theta }, name: string, rows: number, columns: number) {
    const family = createFamily(gefkit, name, table, rows, columns);
    return () => family.mean(theta);
  },
};

export const hessian: Workload = {
  module: "features",
  kind: "hessian",
  title: "the Hessian of the cumulant",
  rows: createGrid(["shannon", "quadratic"], tables),
  prepareRun(gefkit, { table, theta }, name: string, rows: number, columns: number) {
    const family = createFamily(gefkit, name, table, rows, columns);
    return () => family.hessian(theta).to1DArray();
  },
};

export const conjugate: Workload = {
  module: "features",
  kind: "conjugate",
  title: "the conjugate at n normal scores",
  rows: createGrid(["shannon", "quadratic", "tsallis1.5", "burg"], [[10], [1e3], [1e6]]),
  prepareRun(gefkit, { q }, name: string) {
    const entropy = createEntropy(gefkit, name);
    return () => [entropy.conjugate(q)];
  },
};

export const divergence: Workload = {
  module: "features",
  kind: "divergence",
  title: "the divergence of two distributions",
  rows: createGrid(["shannon", "quadratic", "tsallis1.3", "tsallis1.5", "burg"], [[10], [1e3], [1e6]]),
  prepareRun(gefkit, { p, r }, name: string) {
    const entropy = createEntropy(gefkit, name);
    return () => [entropy.divergence(p, r)];
  },
};

export const ownArgmax: Workload = {
  module: "features",
  kind: "own_argmax",
  title: "argmax under a custom entropy (u log u + u²; Rényi ½), constructed on each call",
  rows: [...createGrid(["separable"], [[10], [1e3], [2e4]]), ...createGrid(["convex"], [[10], [60]])],
  prepareRun({ convex, separable }, { q }, kind: string) {
    const renyi = (p: Float64Array) => -2 * Math.log(p.reduce((total, mass) => total + Math.sqrt(mass), 0));
    return () =>
      (kind === "convex"
        ? convex({ value: renyi })
        : separable({ f: (u) => u * Math.log(u) + u * u })
      ).argmax(q);
  },
};

export const limitOrder: Workload = {
  module: "features",
  kind: "limit_order",
  title: "opening a market and filling a limit order",
  rows: createGrid(["shannon", "quadratic", "burg"], [[10], [1e4]]),
  prepareRun(gefkit, { q, bundle }, name: string, outcomes: number) {
    const entropy = createEntropy(gefkit, name);
    const order = { bundle, limit: 0.9, quantity: 1e9 };
    return () => [gefkit.market({ entropy, outcomes, shares: q }).limitOrder(order).filled];
  },
};

export const reduction: Workload = {
  module: "features",
  kind: "reduction",
  title: "reducing an LMSR on a table, then its prices and one lifted quote",
  rows: tables,
  prepareRun(gefkit, { table, theta }, rows: number, columns: number) {
    const market = gefkit.market({
      family: createFamily(gefkit, "shannon", table, rows, columns),
      shares: theta,
    });
    const bundle = theta.map((shares) => shares / 10);
    return () => {
      const { complete, lift } = market.reduce();
      return [...complete.prices().subarray(0, 5), complete.quote(lift(bundle))];
    };
  },
};

const exact: typeof import("gefkit/exact") = await import(
  new URL("../../../../dist/exact.js", import.meta.url).href
);

export const exactArgmax: Workload = {
  module: "features",
  kind: "exact_argmax",
  title: "the quadratic argmax in exact rationals",
  rows: [[10], [1e3]],
  prepareRun(_gefkit, { q }) {
    const entropy = exact.quadratic();
    return () => entropy.argmax(q).map((mass) => exact.toNumber(mass));
  },
};

const theorems: typeof import("gefkit/theorems") = await import(
  new URL("../../../../dist/theorems.js", import.meta.url).href
);

export const checks: Workload = {
  module: "features",
  kind: "checks",
  title: "checking every result on a built-in entropy",
  rows: [["shannon"], ["quadratic"], ["tsallis1.5"], ["burg"], ["spherical"]],
  prepareRun(gefkit, _inputs, name: string) {
    return () => [
      theorems.checkAll(createEntropy(gefkit, name), { seed: 1 }).filter(({ verdict }) => verdict === "fails")
        .length,
    ];
  },
};
