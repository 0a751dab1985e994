// The registry of entropies. Each entry is exported to users, offered by the CLI, sampled by the theorem checker,
// and tested against every law. Each takes its options, after a positive parameter α if it has one.
export { burg } from "./burg.ts";
export { quadratic } from "./quadratic.ts";
export { shannon } from "./shannon.ts";
export { spherical } from "./spherical.ts";
export { tsallis } from "./tsallis.ts";
