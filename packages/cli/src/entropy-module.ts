// Imports the entropy that a user's module exports.
import { type ResolveHookSync, registerHooks } from "node:module";
import { pathToFileURL } from "node:url";
import {
  type Entropy,
  type EntropyOptions,
  isEntropy,
  type SeparableOptions,
  separable,
} from "@gefkit/entropy";
import { createInputError, formatValue, getErrorMessage, isRecord } from "@gefkit/numerics";

export type EntropyFactory = (options: EntropyOptions) => Entropy;

const VALID_EXPORTS = "an entropy, a function from options to an entropy, or { f } as separable takes it";

/**
 * Resolves "gefkit" to the running copy, wherever the module is. Another copy's entropies have other internals,
 * and its GefError is another class, which a check would count as a failure.
 */
const resolveToRunningCopy: ResolveHookSync = (specifier, context, nextResolve) =>
  nextResolve(
    specifier,
    /^gefkit($|\/)/.test(specifier) ? { ...context, parentURL: import.meta.url } : context,
  );

export async function importEntropyFactory(path: string): Promise<EntropyFactory> {
  registerHooks({ resolve: resolveToRunningCopy });
  const exports = await import(pathToFileURL(path).href).catch((error) => {
    throw createInputError(`Cannot load ${path}: ${getErrorMessage(error)}`);
  });
  const exported: unknown = exports.default ?? exports.entropy;
  if (exported === undefined)
    throw createInputError(`${path} has no default export; export ${VALID_EXPORTS}.`);
  return (options) => {
    if (isRecord(exported) && "f" in exported)
      return separable({ ...(exported as unknown as SeparableOptions), ...options });
    const { proxy, unreadKeys } = recordReads(options);
    const entropy: unknown = typeof exported === "function" ? exported(proxy) : exported;
    if (!isEntropy(entropy)) {
      const actual =
        (typeof exported === "function" ? "a function that returns " : "") + formatValue(entropy);
      throw createInputError(`${path} exports ${actual}; its default export must be ${VALID_EXPORTS}.`);
    }
    const [option] = unreadKeys;
    if (option === undefined) return entropy;
    throw createInputError(
      `${path} ignores --${option}; export (options) => entropy, and pass the options on.`,
    );
  };
}

/** An option that the module never reads would be silently ignored. */
function recordReads(options: EntropyOptions) {
  const unreadKeys = new Set(Object.keys(options));
  const proxy = new Proxy(options, {
    get(target, key) {
      unreadKeys.delete(String(key));
      return Reflect.get(target, key);
    },
  });
  return { proxy, unreadKeys };
}
