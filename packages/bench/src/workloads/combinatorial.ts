import type { CombinatorialSpace } from "gefkit";
import { createEntropy, createGrid, type Library, type Workload } from "../workload.ts";

const ENTROPIES = ["shannon", "quadratic"];

function prepareQuote(
  gefkit: Library,
  inputs: Record<string, Float64Array>,
  name: string,
  outcomes: CombinatorialSpace,
) {
  const market = gefkit.market({ entropy: createEntropy(gefkit, name), outcomes, shares: inputs.shares });
  return () => [market.quote(inputs.bundle)];
}

export const rankingQuote: Workload = {
  module: "combinatorial",
  kind: "ranking_quote",
  title: "a dense quote in a market on the rankings of n items",
  rows: createGrid(ENTROPIES, [[20], [40]]),
  prepareRun: (gefkit, inputs, name: string, n: number) =>
    prepareQuote(gefkit, inputs, name, gefkit.rankings(n)),
};

export const choiceQuote: Workload = {
  module: "combinatorial",
  kind: "choice_quote",
  title: "a dense quote in a market on the choices of k items from n (the size is n × k)",
  rows: createGrid(ENTROPIES, [
    [1000, 100],
    [4000, 400],
  ]),
  prepareRun: (gefkit, inputs, name: string, n: number, k: number) =>
    prepareQuote(gefkit, inputs, name, gefkit.choose(n, k)),
};
