import { validateOptions } from "@gefkit/numerics";
import type { Family } from "./family.ts";
import { createFiniteFamily, type FiniteFamilyOptions } from "./finite/family.ts";
import { type ArgumentNames, OutcomeSpace, type SpaceRequest } from "./space.ts";

export type AnyFamilyOptions = SpaceRequest & { readonly outcomes?: unknown };

export function validateFamilyOptions(options: AnyFamilyOptions): AnyFamilyOptions {
  return validateOptions("family", options, ["entropy", "outcomes", "statistic", "columns"]);
}

/** Dispatches on the kind of outcome space. */
export function createFamily(
  options: AnyFamilyOptions,
  argumentNames: ArgumentNames = { statistic: "statistic", columns: "columns" },
): Family {
  const { outcomes } = options;
  if (outcomes instanceof OutcomeSpace) return outcomes.createFamily(options, argumentNames);
  return createFiniteFamily(options as FiniteFamilyOptions<unknown>, argumentNames);
}
