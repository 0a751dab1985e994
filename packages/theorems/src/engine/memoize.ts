/** Memoizes by object identity. */
export function memoize<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const cache = new WeakMap<Key, Result>();
  return (key) => cache.getOrInsertComputed(key, compute);
}

/** Evaluates `compute` lazily, at most once. */
export function memoizeThunk<Result>(compute: () => Result): () => Result {
  let cache: { result: Result } | undefined;
  return () => {
    cache ??= { result: compute() };
    return cache.result;
  };
}

/** Memoizes a view by subject and outcome count, so that all statements share its cached constants. */
export function memoizeView<Key extends object, V>(create: (subject: Key, N: number) => V) {
  const getViews = memoize<Key, Map<number, V>>(() => new Map());
  return (subject: Key, N: number): V => getViews(subject).getOrInsertComputed(N, () => create(subject, N));
}
