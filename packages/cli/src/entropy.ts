// Resolves --entropy to a built-in entropy or to a module's.
import { existsSync } from "node:fs";
import { listBuiltIns } from "@gefkit/entropy";
import { createInputError, formatValue } from "@gefkit/numerics";
import { ENTROPY_NAMES, parsePositiveOption } from "./arguments.ts";
import type { EntropyFactory } from "./entropy-module.ts";

export interface EntropyChoice {
  readonly entropy: string;
  readonly scale?: string;
}

/** Validates the options before any file is read. The factory takes the measure and the bounds later. */
export async function loadEntropyFactory({ entropy, scale }: EntropyChoice): Promise<EntropyFactory> {
  const scaleOption = scale === undefined ? {} : { scale: parsePositiveOption("--scale", scale) };
  const createEntropy = findBuiltIn(entropy) ?? (await loadModule(entropy));
  return (options) => {
    const definedOptions = Object.entries(options).filter(([, value]) => value !== undefined);
    return createEntropy({ ...scaleOption, ...Object.fromEntries(definedOptions) });
  };
}

function findBuiltIn(specifier: string): EntropyFactory | undefined {
  const [, requestedName, alphaText] = /^([^:]*)(?::(.*))?/.exec(specifier) ?? [];
  const builtIn = listBuiltIns().find(({ name }) => name.toLowerCase() === requestedName.toLowerCase());
  if (!builtIn || builtIn.takesAlpha !== (alphaText !== undefined)) return undefined;
  const alpha = builtIn.takesAlpha
    ? parsePositiveOption(`--entropy ${builtIn.name}:ALPHA`, alphaText)
    : undefined;
  return (options) => builtIn.create(options, alpha);
}

async function loadModule(path: string): Promise<EntropyFactory> {
  if (!existsSync(path))
    throw createInputError(
      `--entropy ${formatValue(path)} is neither a built-in entropy nor a file; use ${ENTROPY_NAMES} or a module's path.`,
    );
  return (await import("./entropy-module.ts")).importEntropyFactory(path);
}
