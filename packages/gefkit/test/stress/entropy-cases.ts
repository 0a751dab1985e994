// Each case returns its input, and a function that computes its errors by name.
import { computeScoreScale, createEntropy, drawEntropy } from "./generators.ts";
import { computeDotProduct, computeOptimum, toDecimal } from "./oracle.ts";

export const computeDistance = (actual, expected) =>
  Math.max(...expected.map((x, i) => toDecimal(actual[i]).minus(x).abs().toNumber()));
const computeRelativeError = (actual, expected, floor) =>
  actual === expected.toNumber()
    ? 0
    : toDecimal(actual).minus(expected).abs().div(expected.abs().plus(floor)).toNumber();

function drawScores(draw, size, unit) {
  const spread =
    unit * draw.pick(1, 1, draw.logUniform(-12, 0), draw.logUniform(0, 2), draw.logUniform(0, 12));
  const offset = draw.chance(0.25) ? spread * draw.logUniform(0, 9) * draw.pick(-1, 1) : 0;
  const shape = draw.pick(draw.normal, draw.normal, () => draw.integer(0, 2));
  return draw.list(size, () => offset + spread * shape());
}

export function drawConjugateCase(draw) {
  const size = draw.pick(2, 3, draw.integer(2, 9), draw.integer(2, 30));
  const spec = drawEntropy(draw, size);
  const unit = computeScoreScale(spec, size);
  const q = drawScores(draw, size, unit);
  if (!spec.bounds && spec.name !== "burg" && draw.chance(0.1)) q[draw.integer(1, size - 1)] = -Infinity;
  if (!spec.bounds && spec.measure && draw.chance(0.1)) spec.measure[draw.integer(1, size - 1)] = 0;
  return {
    input: { spec, q },
    computeErrors() {
      const [entropy, expected] = [createEntropy(spec), computeOptimum(spec, q)];
      // F*(q) is a sum of terms of the size of b, of the scores in use, and of F, which may cancel.
      const terms = computeDotProduct(expected.p, q.map(Math.abs)).plus(spec.scale + unit);
      return {
        argmax: computeDistance(entropy.argmax(q), expected.p),
        conjugate: computeRelativeError(entropy.conjugate(q), expected.conjugate(), terms),
      };
    },
  };
}

export function drawStepCase(draw) {
  const size = draw.pick(2, 3, draw.integer(2, 9));
  const spec = drawEntropy(draw, size);
  const unit = computeScoreScale(spec, size);
  const spread = unit * draw.pick(1, 1, draw.logUniform(-6, 0), draw.logUniform(0, 1.2));
  const offset = draw.chance(0.2) ? unit * draw.logUniform(0, 6) : 0;
  const q = draw.list(size, () => offset + spread * draw.normal());
  const length = unit * draw.pick(draw.logUniform(-12, 0), draw.logUniform(-2, 2), draw.logUniform(0, 12));
  const only = draw.chance(0.4) ? draw.integer(0, size - 1) : undefined;
  const d = draw.list(size, (i) => (only === undefined || i === only ? length * draw.normal() : 0));
  return {
    input: { spec, q, d },
    computeErrors() {
      const entropy = createEntropy(spec);
      const [before, after] = [
        computeOptimum(spec, q),
        computeOptimum(
          spec,
          q.map((x, i) => toDecimal(x).plus(toDecimal(d[i]))),
        ),
      ];
      const increment = after.conjugate().minus(before.conjugate());
      const divergence = increment.minus(computeDotProduct(before.p, d));
      // Buying and selling may cancel in a cost; the oracle's own last digits set the other floor.
      const noise = (spec.scale + unit + length + offset) * 1e-36;
      const traded = computeDotProduct(
        before.p.map((mass, i) => (mass.lt(after.p[i]) ? mass : after.p[i])),
        d.map(Math.abs),
      );
      return {
        increment: computeRelativeError(entropy.increment(q, d), increment, traded.plus(noise)),
        divergence: computeRelativeError(entropy.conjugateDivergence(q, d), divergence, noise),
      };
    },
  };
}
