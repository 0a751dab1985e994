export { beta, exponential, gamma, gaussian, studentT, truncatedParabola } from "./continuous.ts";
export { geometric, poisson } from "./discrete.ts";
export type { NamedMember } from "./member.ts";
