import { burg, quadratic, shannon, spherical, tsallis } from "@gefkit/gefkit";
import { createRandom } from "@gefkit/numerics";

export function createGenerator(seed) {
  const uniform = createRandom(seed);
  const drawInteger = (low, high) => low + Math.floor(uniform() * (high - low + 1));
  return {
    uniform,
    integer: drawInteger,
    chance: (p) => uniform() < p,
    pick: (...choices) => choices[drawInteger(0, choices.length - 1)],
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    /** Log-uniform between two powers of ten. */
    logUniform: (low, high) => 10 ** (low + (high - low) * uniform()),
    list: (length, createEntry) => Array.from({ length }, (_, i) => createEntry(i)),
  };
}

/** Most α are ones whose powers the oracle takes by square roots, to keep the run within minutes. */
export function drawEntropy(draw, size, { bounds = true } = {}) {
  const name = draw.pick(
    "shannon",
    "quadratic",
    "burg",
    "spherical",
    "tsallis",
    "tsallis",
    "tsallis",
    "tsallis",
  );
  const spec = { name, scale: draw.chance(0.5) ? 1 : draw.logUniform(-12, 12) };
  if (name === "spherical") return spec;
  if (name === "tsallis") {
    spec.alpha = draw.chance(0.9)
      ? draw.pick(0.5, 0.75, 0.9375, 1.0625, 1.25, 1.5, 2, 3, 5, 9)
      : draw.pick(0.05, 0.3, 1 - 1e-9, 1.3, 2.5, 10);
  }
  if (draw.chance(0.5)) {
    const [unit, spread] = [draw.pick(1, 1 / size, draw.logUniform(-3, 3)), draw.pick(0.3, 2)];
    spec.measure = draw.list(size, () => unit * draw.logUniform(-spread, spread));
  }
  if (bounds && draw.chance(0.15)) {
    const uniformDensity = 1 / (spec.measure?.reduce((a, b) => a + b) ?? size);
    spec.bounds = [draw.pick(0, 0.1, 0.7) * uniformDensity, draw.pick(1.3, 3, Infinity) * uniformDensity];
  }
  return spec;
}

export const createEntropy = ({ name, alpha, ...options }) =>
  name === "tsallis" ? tsallis(alpha, options) : { burg, quadratic, shannon, spherical }[name](options);

/** The size of score that moves the masses by their own size: b·u·f″(u) at the even density u. */
export function computeScoreScale({ name, alpha, scale, measure }, size) {
  const exponent = { shannon: 0, quadratic: 1, burg: -1, spherical: 0.5 }[name] ?? alpha - 1;
  return scale * (measure?.reduce((a, b) => a + b) ?? size) ** -exponent;
}
