// How the table of valid calls is written.

export interface Call {
  /** The export, or `kind.method`. */
  readonly name: string;
  readonly inputs: readonly unknown[];
  /** What a method is called on. */
  readonly subject: () => unknown;
  readonly run: (subject: unknown, inputs: readonly unknown[]) => unknown;
  /** The state that a call which throws must not change. */
  readonly state?: (subject: unknown) => unknown;
  /** Matches the argument paths that take any value, such as labels. */
  readonly unconstrained?: RegExp;
}

type Method = (...inputs: unknown[]) => unknown;

/** For each function, the arguments of a valid call. A key may go on after a space, to tell two calls apart. */
type Table = Readonly<Record<string, readonly unknown[]>>;

interface CallOptions<Subject> {
  /** Uses a result, since its callbacks may not have been called yet. */
  readonly use?: (result: never) => unknown;
  readonly state?: (subject: Subject) => unknown;
  readonly unconstrained?: RegExp;
}

/** Calls on a module, or on an object. One that has a `state` is made anew for each call. */
export function defineCalls<Subject extends object>(
  kind: string,
  createSubject: () => Subject,
  table: Table,
  { use, state, unconstrained: free }: CallOptions<Subject> = {},
): Call[] {
  let cachedSubject: Subject | undefined;
  return Object.entries(table).map(([key, inputs]) => ({
    name: `${kind}.${key}`,
    inputs,
    free,
    state: state as Call["state"],
    subject: state ? createSubject : () => (cachedSubject ??= createSubject()),
    run(subject, given) {
      const result = (subject as Record<string, Method>)[key.split(" ")[0]](...given);
      return use ? [result, use(result as never)] : result;
    },
  }));
}

/** Methods that take no arguments. */
export const defineNullaryCalls = (names: string): Table =>
  Object.fromEntries(names.split(" ").map((name) => [name, []]));
