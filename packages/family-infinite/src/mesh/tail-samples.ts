// Samples the integrand on a geometric grid of integers, far past the mesh. A user's factorial may be a loop
// or a recursion, so sampling stops where it is slow, throws or overflows; only a panel there fails.
import type { IntegrandFunction, IntegrandSlice } from "./chart.ts";

const CHANGE_TOLERANCE = 1e-9;

interface TailSample {
  readonly point: number;
  readonly row: readonly number[];
}

/** Below 2^first every integer is a node; above 2^last not every integer is a float. */
const OCTAVES = { first: 9, last: 53 };
const SAMPLES_PER_OCTAVE = 16;
/** A closed form takes microseconds per octave. Two consecutive slow octaves rule out a scheduler pause. */
const SLOW_OCTAVE_MS = 2;
/** Per row entry: an oscillating one has infinitely many. */
const MAX_EXTREMA = 4;

const sampleCache = new WeakMap<IntegrandFunction, TailSample[]>();

export function getTailSamples(slice: IntegrandSlice): TailSample[] {
  const samples = sampleCache.get(slice.evaluateRow) ?? sampleGeometricGrid(slice);
  sampleCache.set(slice.evaluateRow, samples);
  return samples;
}

function sampleGeometricGrid(slice: IntegrandSlice): TailSample[] {
  const samples: TailSample[] = [];
  for (let octave = OCTAVES.first, slowCount = 0; octave < OCTAVES.last && slowCount < 2; octave++) {
    const start = Date.now();
    for (let i = 0; i < SAMPLES_PER_OCTAVE; i++) {
      const point = Math.round(2 ** (octave + i / SAMPLES_PER_OCTAVE));
      const row = evaluateSample(slice, point);
      if (!row) return samples;
      samples.push({ point, row });
    }
    slowCount = Date.now() - start >= SLOW_OCTAVE_MS ? slowCount + 1 : 0;
  }
  return samples;
}

function evaluateSample({ evaluateRow, other, width }: IntegrandSlice, point: number): number[] | undefined {
  const row: number[] = [];
  try {
    evaluateRow(point, other, row, 0);
  } catch {
    return undefined;
  }
  return row.every((value, j) => (j < width - 1 ? Math.abs(value) : value) < Infinity) ? row : undefined;
}

/**
 * The integers that bracket each extremum of a column or the base, or the end of a constant run (a strike).
 */
export function bracketExtrema(slice: IntegrandSlice): number[] {
  const base = slice.width - 1;
  const all = getTailSamples(slice);
  const weighted = all.filter(({ row }) => row[base] > -Infinity);
  return Array.from({ length: slice.width }, (_, j) => {
    const samples = j === base ? all : weighted;
    const signs = samples.slice(1).map(({ row }, i) => getChangeSign(samples[i].row[j], row[j]));
    const extrema = [...signs.keys()].filter((i) => i > 0 && signs[i] !== 0 && signs[i] !== signs[i - 1]);
    return extrema.slice(0, MAX_EXTREMA).flatMap((i) => [samples[i].point, samples[i + 1].point]);
  }).flat();
}

/** The sign of to − from, or 0 if it may be rounding error. */
function getChangeSign(from: number, to: number): number {
  return Math.abs(to - from) > CHANGE_TOLERANCE * Math.min(Math.abs(from), Math.abs(to))
    ? Math.sign(to - from)
    : 0;
}
