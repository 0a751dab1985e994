import { family, GefError, market, shannon } from "gefkit";

function check(what: string, got: number, want: number): void {
  if (!(Math.abs(got - want) < 1e-8)) throw new Error(`${what} is ${got}, not ${want}`);
  console.log(`${what}: ${got}`);
}

const die = family({ entropy: shannon(), outcomes: [1, 2, 3, 4, 5, 6], statistic: (face) => [face] });
check("Jaynes's die", die.fit([4.5]).distribution[5], 0.34749407);

const lmsr = market({ entropy: shannon({ scale: 100 }), outcomes: ["yes", "no"] });
check("An LMSR trade", lmsr.trade({ yes: 10 }).cost, 5.12494795);

try {
  // @ts-expect-error The types refuse this, and so does the library.
  shannon({ scale: "large" });
  throw new Error("A string was accepted as a scale.");
} catch (error) {
  if (!(error instanceof GefError)) throw error;
}
