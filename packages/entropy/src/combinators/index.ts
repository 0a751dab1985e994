export { add } from "./add.ts";
export { addTerms } from "./add-terms.ts";
export { rescale, tilt } from "./affine.ts";
