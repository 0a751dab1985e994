// The SIMD kernels. Every address is a byte offset into the workspace that src/kernels lays out.

export { addCompensated, scaleSums } from "./compensated";
export { addOuterProducts, multiplyCentred, multiplyCentredTransposed, summarizeColumns } from "./dense";
export { sumDivergence } from "./divergence";
export { writeExp } from "./exp";
export { advanceSoftmax, computeSoftmaxGrowth, computeWeightedGrowth } from "./increment";
export { applyLink } from "./link";
export { sumEntmaxStep, writeEntmax } from "./polynomial";
export { invertLink } from "./power";
export { setLink } from "./settings";
export { applySoftmax, writeSoftmaxOfSums } from "./softmax";
export { sumStep, sumStepMoments } from "./step";
export { computeThresholdStep, isThresholdAccurate, searchThreshold, THRESHOLD_TOLERANCE } from "./threshold";
export { computeDot, computeExtent, countNonzero, scaleVector } from "./vector";
