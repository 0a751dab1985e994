// Hard fits whose location is known by construction, each solved again with one input changed by a few ulps.
import { burg, family, quadratic, separable, shannon, spherical, tsallis } from "@gefkit/gefkit";
import { computeMean, computeMomentError, drawTable, drawTransform } from "./fit-cases.ts";
import { createGenerator } from "./generators.ts";
import { toDecimal } from "./oracle.ts";

const createUserEntropy = (f) => (measure, scale) => separable({ f: (u) => scale * f(u), measure });

/** These are not strictly convex, so several distributions may have the least F. */
const nonStrictFactories = {
  "|u - 1|": createUserEntropy((u) => Math.abs(u - 1)),
  huber: createUserEntropy((u) => (u < 2 ? (u - 1) ** 2 : 2 * u - 3)),
};

/** Each takes a measure and a factor of F. */
const entropyFactories = {
  shannon: (measure, scale) => shannon({ measure, scale }),
  quadratic: (measure, scale) => quadratic({ measure, scale }),
  burg: (measure, scale) => burg({ measure, scale }),
  spherical: (_, scale) => spherical({ scale }),
  "tsallis(0.5)": (measure, scale) => tsallis(0.5, { measure, scale }),
  "tsallis(1.5)": (measure, scale) => tsallis(1.5, { measure, scale }),
  "tsallis(3)": (measure, scale) => tsallis(3, { measure, scale }),
  "tsallis(6)": (measure, scale) => tsallis(6, { measure, scale }),
  "u log u": createUserEntropy((u) => (u > 0 ? u * Math.log(u) : 0)),
  "-log u": createUserEntropy((u) => -Math.log(u)),
  "-sqrt u": createUserEntropy((u) => -Math.sqrt(u)),
  "u^1.5": createUserEntropy((u) => u * Math.sqrt(u)),
  "u^2": createUserEntropy((u) => u * u),
  "u^3": createUserEntropy((u) => u * u * u),
  "u^4": createUserEntropy((u) => u ** 4),
  "u^6": createUserEntropy((u) => u ** 6 / 30),
  "u^2 + |u - 1|": createUserEntropy((u) => u * u + Math.abs(u - 1)),
  "u^2 + u^4": createUserEntropy((u) => u * u + u ** 4),
  ...nonStrictFactories,
  "u log u - u + 1": createUserEntropy((u) => (u > 0 ? u * Math.log(u) : 0) - u + 1),
};

function drawHardFit(draw) {
  const table = drawTable(draw);
  const name = draw.pick(...Object.keys(entropyFactories));
  const decadeCount = draw.pick(0, 3, 12, 24);
  const measure = table.map(() => draw.logUniform(-decadeCount, 0));
  // Every row on the face has mass, so the target is interior exactly when the others have some too.
  const offFaceWeight = draw.pick(0, 0, 1e-9, 1e-5, 1);
  const weights = table.map((row) => toDecimal(draw.integer(1, 4) * (row[0] === 0 ? 1 : offFaceWeight)));
  const totalWeight = weights.reduce((a, b) => a.plus(b));
  const { transformRow } = drawTransform(draw, table[0].length, 1);
  const masses = weights.map((weight) => weight.div(totalWeight));
  return {
    name,
    decadeCount,
    location: offFaceWeight === 0 ? "boundary" : "interior",
    scale: 1,
    measure,
    statistic: table.map(transformRow),
    mean: transformRow(computeMean(masses, table)),
  };
}

/** The input itself, and a copy for each of F, the measure, the target and the table. */
function drawPerturbations(draw, input) {
  const perturbNumber = (x) => x * (1 + draw.integer(-2, 2) * (Number.EPSILON / 2));
  return [
    input,
    { ...input, scale: 1 + draw.integer(1, 20) * Number.EPSILON },
    { ...input, measure: input.measure.map(perturbNumber) },
    { ...input, mean: input.mean.map(perturbNumber) },
    { ...input, statistic: input.statistic.map((row) => row.map(perturbNumber)) },
  ];
}

function solveHardFit({ name, scale, measure, statistic, mean }) {
  return family({ entropy: entropyFactories[name](measure, scale), statistic }).fit(mean);
}

/** Solves one seeded case and its perturbations. Returns the input, and each result's location and errors. */
export function runPerturbationCase(seed) {
  const draw = createGenerator(seed);
  const input = drawHardFit(draw);
  const variants = drawPerturbations(draw, input);
  const fits = variants.map(solveHardFit);
  // Near a face, or under an uneven measure, the exact solution itself is sensitive to the table's last bits.
  const isStableInTable = input.location === "boundary" && input.decadeCount <= 3;
  const comparable = input.name in nonStrictFactories ? [] : fits.slice(0, isStableInTable ? undefined : -1);
  const [{ distribution: unperturbed }] = fits;
  return {
    input,
    locations: fits.map(({ location }) => location),
    momentError: Math.max(
      ...variants.map(({ statistic, mean }, s) => computeMomentError(fits[s].distribution, statistic, mean)),
    ),
    massChange: Math.max(
      0,
      ...comparable.flatMap(({ distribution }) =>
        Array.from(distribution, (mass, i) => Math.abs(mass - unperturbed[i])),
      ),
    ),
  };
}
