/** The best of at least three batches, in milliseconds a call: the method of peers/serve.py. */
export function measureBestMs(run: () => unknown, budgetMs = 600): number {
  const start = performance.now();
  const measureBatch = (batchSize: number) => {
    const batchStart = performance.now();
    for (let call = 0; call < batchSize; call++) run();
    return (performance.now() - batchStart) / batchSize;
  };
  let best = measureBatch(1);
  for (
    let batchCount = 1;
    best < 3000 && (batchCount < 3 || performance.now() - start < budgetMs);
    batchCount++
  ) {
    best = Math.min(best, measureBatch(Math.max(1, Math.floor(10 / Math.max(best, 1e-4)))));
  }
  return best;
}
