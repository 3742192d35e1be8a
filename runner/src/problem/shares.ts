/** Fills the gaps in `scores` with what is left of `total`, in whole points. The later ones take the remainder. */
export function withShares(scores: readonly (number | undefined)[], total: number): number[] {
  const gaps = scores.filter((score) => score === undefined).length;
  const left = Math.max(0, total - sum(scores.map((score) => score ?? 0)));
  const firstLarger = gaps - (left % gaps);
  let gap = 0;
  return scores.map((score) => score ?? Math.floor(left / gaps) + (gap++ >= firstLarger ? 1 : 0));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
