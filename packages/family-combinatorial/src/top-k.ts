/** The k greatest scores as a 0/1 vector, with the least of them and the next one. Ties go to the earlier. */
export function selectTopK(scores: Float64Array, k: number) {
  const n = scores.length;
  const sorted = scores.slice().sort();
  const [last, next] = [sorted[n - k], sorted[n - k - 1]];
  let ties = sorted.lastIndexOf(last) + 1 - (n - k);
  const chosen = new Float64Array(n);
  for (let i = 0; i < n; i++) if (scores[i] > last || (scores[i] === last && ties-- > 0)) chosen[i] = 1;
  return { chosen, last, next };
}
