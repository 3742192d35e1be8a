import { remember } from "../core/async.ts";
import { inNaturalOrder } from "../core/text.ts";
import type { Entry, Gradebook } from "./gradebook.ts";

export interface Column {
  readonly problem: string;
  readonly maxScore: number;
}

export interface Standing {
  /** Equal totals share a rank: 1, 2, 2, 4. */
  readonly rank: number;
  readonly contestant: string;
  readonly total: number;
  /** One for each column. */
  readonly cells: readonly (Entry | undefined)[];
  /** Results whose problem is unknown. */
  readonly strays: readonly Entry[];
}

export interface Standings {
  readonly columns: readonly Column[];
  readonly rows: readonly Standing[];
}

/** Scores have two decimals. Added as hundredths, equal totals are equal. */
export function totalOf(scores: readonly number[]): number {
  return scores.reduce((total, score) => total + Math.round(score * 100), 0) / 100;
}

export function standingsOf({ contestants, entries }: Gradebook): Standings {
  const maxScores = new Map<string, number>();
  const work = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { problem, maxScore } = entry.result;
    if (problem !== null) maxScores.set(problem, Math.max(maxScore, maxScores.get(problem) ?? 0));
    remember(work, entry.contestant, () => []).push(entry);
  }
  const columns = inNaturalOrder([...maxScores], ([problem]) => problem).map(([problem, maxScore]) => ({
    problem,
    maxScore,
  }));
  const rows = contestants.map((contestant) => {
    const own = work.get(contestant) ?? [];
    const cells = columns.map(({ problem }) => own.find(({ result }) => result.problem === problem));
    const total = totalOf(cells.map((cell) => cell?.result.score ?? 0));
    return { contestant, total, cells, strays: own.filter(({ result }) => result.problem === null) };
  });
  const ranks = new Map<number, number>();
  return {
    columns,
    rows: rows
      .sort((a, b) => b.total - a.total)
      .map((row, index) => ({ ...row, rank: remember(ranks, row.total, () => index + 1) })),
  };
}
