import * as fc from "fast-check";
import { expect, test } from "vitest";

// fc.assert reports through its promise alone, so the linter also rejects one that is not awaited.
test("a false property fails, under the shared seed", async () => {
  const falseProperty = fc.property(fc.nat(), (n) => expect(n).toBeLessThan(10) && true);
  await expect(fc.assert(falseProperty)).rejects.toThrow(/seed: \d+.*Counterexample: \[10\]/s);
});
