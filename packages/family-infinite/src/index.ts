export { InfiniteCumulant } from "./cumulant.ts";
export * from "./family.ts";
export type { InfiniteMember } from "./member.ts";
export * from "./relative.ts";
export * from "./spaces/interval.ts";
export * from "./spaces/naturals.ts";
export type { SpaceOptions } from "./spaces/options.ts";
export * from "./spaces/product.ts";
