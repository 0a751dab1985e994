// One subject, or one for each value of a parameter.
import {
  createInputError,
  formatValue,
  getErrorMessage,
  isArrayLike,
  isRecord,
  validateFunction,
} from "@gefkit/numerics";
import { NotApplicableError } from "../engine/claims.ts";
import type { Generator, Generators } from "../inputs/generator.ts";
import { between, oneOf } from "../inputs/generators.ts";
import { drawSamples } from "../inputs/sample.ts";
import { catchErrors } from "./raw.ts";
import { parseSubject, type Subject, type SubjectInput } from "./subject.ts";

export type Checkable =
  SubjectInput | ((parameter: never) => SubjectInput) | ((parameter: number) => SubjectInput);

export interface Source {
  /** The parameter's generator, if there is one. */
  readonly inputs: Generators;
  /** A representative subject, which determines their kind. */
  readonly sample: Subject;
  /** `data` is the parameter as it was drawn, and `value` as it is used. */
  getSubject(value: unknown, data: unknown): Subject;
  getKey(data: unknown): number;
}

export function createConstantSource(subject: Subject): Source {
  return { inputs: {}, sample: subject, getSubject: () => subject, getKey: () => 0 };
}

export function createSource(input: unknown, parameter: Generator | readonly unknown[] | undefined): Source {
  if (parameter === undefined && !isFactory(input)) return createConstantSource(parseSubject(input));
  const factory = validateFunction("With a parameter, subject", input) as (parameter: unknown) => unknown;
  const generator = validateParameter(parameter);
  const cache = new Map<unknown, { key: number; subject?: Subject | NotApplicableError }>();
  const getEntry = (data: unknown) => cache.getOrInsertComputed(data, () => ({ key: cache.size }));
  const createSubject = (value: unknown) => {
    try {
      return parseSubject(factory(value));
    } catch (error) {
      return new NotApplicableError(`the parameter was rejected: ${getErrorMessage(error)}`, {
        cause: error,
      });
    }
  };

  let sample: Subject | NotApplicableError | undefined;
  for (const value of drawSamples(generator, 50))
    if (!sample || sample instanceof NotApplicableError) sample = createSubject(value);
  if (!sample || sample instanceof NotApplicableError)
    throw createInputError(
      `subject cannot be checked, as ${sample?.message} Pass a parameter that it accepts.`,
    );
  return {
    inputs: { parameter: generator },
    sample: { ...sample, name: `${sample.name}, by parameter` },
    getKey: (data) => getEntry(data).key,
    getSubject(value, data) {
      const entry = getEntry(data);
      entry.subject ??= createSubject(value);
      if (!(entry.subject instanceof NotApplicableError)) return entry.subject;
      // A bug in the factory must fail the check, or those parameters would silently go unchecked.
      const { cause } = entry.subject;
      throw cause instanceof TypeError || cause instanceof ReferenceError ? cause : entry.subject;
    },
  };
}

/** Distinguishes a subject factory from a cost function, which returns a number or throws when passed a number. */
function isFactory(input: unknown): boolean {
  if (typeof input !== "function") return false;
  const isSubject = (result: unknown) => isRecord(result) || typeof result === "function";
  if ([2, 0.5].some((x) => isSubject(catchErrors(() => input(x))))) return true;
  if (!isSubject(catchErrors(() => input()))) return false;
  throw createInputError("subject is a factory with no required parameter; call it, as in shannon().");
}

function validateParameter(parameter: unknown = between(0.1, 4)): Generator {
  if (isArrayLike(parameter)) return oneOf(parameter as readonly unknown[]);
  if (isRecord(parameter) && Array.isArray(parameter.axes) && parameter.axes.length === 0)
    return parameter as unknown as Generator;
  throw createInputError(
    `parameter is ${formatValue(parameter)}; pass a list of values, or a generator such as between(0.5, 3).`,
  );
}
