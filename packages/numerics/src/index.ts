export * from "./cholesky.ts";
export * from "./compensated-dot.ts";
export * from "./compensated-vector.ts";
export * from "./derivatives.ts";
export * from "./errors.ts";
export * from "./input/axis.ts";
export * from "./input/limits.ts";
export * from "./input/results.ts";
export * from "./input/scalars.ts";
export * from "./input/tables.ts";
export * from "./input/vectors.ts";
export {
  computeColumnRanges,
  computeGramMatrix,
  multiplyCentred,
  multiplyCentredTransposed,
} from "./kernels/dense.ts";
export * from "./kernels/divergence.ts";
export * from "./kernels/increment.ts";
export * from "./kernels/inverse-link.ts";
export {
  applyLink,
  applyLinkToTable,
  canSearchThreshold,
  computeThresholdStep,
  isThresholdAccurate,
  type LinkOutputs,
  type LinkTotals,
  type PowerLink,
  type ShiftedScores,
  searchThreshold,
  THRESHOLD_TOLERANCE,
} from "./kernels/link.ts";
export * from "./kernels/polynomial.ts";
export * from "./kernels/softmax.ts";
export * from "./kernels/softmax-rows.ts";
export * from "./kernels/step.ts";
export { markConstant } from "./kernels/tiles.ts";
export * from "./kernels/vector.ts";
export { CHUNK_LENGTH } from "./kernels/workspace.ts";
export * from "./noise.ts";
export * from "./optimize/index.ts";
export * from "./optimize/line-search.ts";
export * from "./polytope/index.ts";
export * from "./qr.ts";
export { computeChebyshevPoints } from "./quadrature/chebyshev.ts";
export * from "./quadrature/index.ts";
export * from "./random.ts";
export * from "./roots.ts";
export * from "./solver-result.ts";
export * from "./table.ts";
export * from "./vector.ts";
