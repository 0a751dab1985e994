// Greedy shrinking: reduces a failing case to a local minimum with few outcomes, few rounds and round numbers.
import type { Dimension } from "../inputs/generator.ts";
import { catchErrors } from "../subjects/raw.ts";
import type { CaseSpace, TestCase } from "./case-space.ts";
import { DIMENSIONS } from "./pins.ts";
import { runTrial, type Trial } from "./trial.ts";

/** The trial budget per default run. Expensive statements have fewer default runs, and so a smaller budget. */
const TRIALS_PER_RUN = 15;

export function shrinkFailure(space: CaseSpace, failure: Trial): Trial {
  let best = failure;
  let budget = TRIALS_PER_RUN * space.defaultRuns;
  const applyMove = (candidates: () => Iterable<TestCase>): boolean => {
    try {
      for (const candidate of candidates()) {
        if (budget-- <= 0) return false;
        const next = runTrial(space, candidate);
        if (next.status !== failure.status) continue;
        best = next;
        return true;
      }
    } catch {
      // If the subject threw while its view was created, there are no inputs to simplify.
    }
    return false;
  };
  const moves = [
    ...DIMENSIONS.map((axis) => () => shrinkSize(space, best.testCase, axis)),
    ...space.listUnpinned().map((name) => () => shrinkInput(space, best.testCase, name)),
  ];
  for (let before: Trial | undefined; before !== best;) {
    before = best;
    for (const move of moves) while (applyMove(move));
  }
  return best;
}

function* shrinkInput(space: CaseSpace, testCase: TestCase, name: string): Iterable<TestCase> {
  const context = space.getContext(testCase, name);
  for (const simpler of space.generators[name].shrinkData(testCase.data[name], context)) {
    const candidate = { ...testCase, data: { ...testCase.data, [name]: simpler } };
    yield candidate;
    if (name in space.statement.inputs) continue;
    const rescaled = catchErrors(() => rescaleInputs(space, testCase, candidate));
    if (rescaled) yield rescaled;
  }
}

/** Simplifying the statistic or parameter may change the subject's scale, so rescale the other inputs to match. */
function rescaleInputs(space: CaseSpace, previous: TestCase, testCase: TestCase): TestCase {
  const data = { ...testCase.data };
  for (const name of space.listUnpinned(space.statement.inputs)) {
    const generator = space.generators[name];
    if (!generator.convertUnits) continue;
    data[name] = generator.convertUnits(data[name], space.getContext(previous), space.getContext(testCase));
  }
  return { ...testCase, data };
}

/** Yields cases with a contiguous block along `axis` removed from every input, longest blocks first. */
function* shrinkSize(space: CaseSpace, testCase: TestCase, axis: Dimension): Iterable<TestCase> {
  const size = testCase.sizes[axis];
  for (let count = size - space.getMinSize(axis); count >= 1; count >>= 1) {
    for (let start = size - count; start >= 0; start -= count) {
      const removeBlock = (part: unknown, depth: number): unknown =>
        depth === 0
          ? (part as unknown[]).toSpliced(start, count)
          : (part as unknown[]).map((row) => removeBlock(row, depth - 1));
      const data = { ...testCase.data };
      const candidate = { sizes: { ...testCase.sizes, [axis]: size - count }, data };
      try {
        for (const [name, generator] of Object.entries(space.generators)) {
          const depth = generator.axes.indexOf(axis);
          if (depth < 0) continue;
          const context = space.getContext(candidate, name);
          data[name] = generator.repairAfterShrink(removeBlock(data[name], depth), context);
        }
      } catch {
        // The subject does not exist at this size.
        continue;
      }
      yield candidate;
    }
  }
}
