// The registry of outcome spaces. Each entry is exported to users, and is run through the shared space tests.
export { interval, reals } from "./spaces/interval.ts";
export { naturals } from "./spaces/naturals.ts";
export { product } from "./spaces/product.ts";
