import { expect } from "vitest";

/** |actual − expected| ≤ tolerance · max(floor, |expected|), entry by entry. A floor of 0 makes it relative. */
export function expectNear(actual, expected, tolerance, floor = 1) {
  const [actuals, expectedValues] =
    typeof expected === "number" ? [[actual], [expected]] : [Array.from(actual), Array.from(expected)];
  const isNear = (x, i) =>
    x === expectedValues[i] ||
    (Number.isFinite(expectedValues[i]) &&
      Math.abs(x - expectedValues[i]) <= tolerance * Math.max(floor, Math.abs(expectedValues[i])));
  if (actuals.length !== expectedValues.length || !actuals.every(isNear))
    expect(actuals, `within ${tolerance}`).toEqual(expectedValues);
}

/** Returns the GefError that `call` must throw. */
export function expectGefError(call, code = "bad-input", message = /./) {
  let caught = null;
  try {
    call();
  } catch (error) {
    caught = error;
  }
  expect(caught).toMatchObject({ name: "GefError", code, message: expect.stringMatching(message) });
  return caught;
}
