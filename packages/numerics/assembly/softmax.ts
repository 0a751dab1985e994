import { scaleSums } from "./compensated";
import { writeExp } from "./exp";
import { scaleVector } from "./vector";

/** Replaces the scores by their softmax. */
export function applySoftmax(scores: usize, count: usize, maxScore: f64, inverseScale: f64): void {
  inline.always(scaleVector(scores, count, 1 / writeExp(scores, count, maxScore, inverseScale, 0, scores)));
}

/** Writes the softmax of the result of `scaleSums`. */
export function writeSoftmaxOfSums(
  values: usize,
  errors: usize,
  count: usize,
  factor: f64,
  origin: f64,
  inverseScale: f64,
  out: usize,
): void {
  inline.always(
    applySoftmax(
      out,
      count,
      inline.always(scaleSums(values, errors, 0, count, factor, origin, out)),
      inverseScale,
    ),
  );
}
