import Fraction from "fraction.js";

/** The methods of Fraction that return a Fraction. */
const OPERATIONS =
  "abs neg add sub mul div pow log gcd lcm mod ceil floor round roundTo inverse simplify clone".split(" ");

/**
 * A Fraction that prints and serializes as "n/d". Its base class prints 1e-30 as 0.000000000000000, and its bigints
 * make `JSON.stringify` throw.
 */
export class ExactFraction extends Fraction {
  /** From a sign and parts that are already in lowest terms. */
  static from({ s, n, d }: Pick<Fraction, "s" | "n" | "d">): ExactFraction {
    return Object.assign(Object.create(ExactFraction.prototype), { s, n, d });
  }

  override toString(decimalPlaces?: number): string {
    return decimalPlaces === undefined ? this.toFraction() : super.toString(decimalPlaces);
  }

  toJSON(): string {
    return this.toFraction();
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toFraction();
  }
}

// fraction.js builds each result on its own prototype, so each operation is wrapped to return the subclass.
for (const name of OPERATIONS) {
  const operation = Reflect.get(Fraction.prototype, name);
  Reflect.set(ExactFraction.prototype, name, function (this: Fraction, ...operands: unknown[]) {
    // `pow` and `log` return null where the result is irrational.
    const result: Fraction | null = operation.apply(this, operands);
    return result && ExactFraction.from(result);
  });
}
