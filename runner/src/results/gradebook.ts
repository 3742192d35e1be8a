// What reports are made from, whether it was judged just now or read from results/.
import type { SubmissionResult } from "../core/result.ts";
import { inNaturalOrder } from "../core/text.ts";

/** A submission's text by file name, the main file first. */
export type SourceText = readonly { readonly name: string; readonly text: string }[];

export interface Entry {
  /** The row of the scoreboard that it belongs to. */
  readonly contestant: string;
  readonly result: SubmissionResult;
  /** Read when asked for. Empty if it was not kept. */
  source(): SourceText;
}

export interface Skipped {
  readonly contestant: string | null;
  readonly path: string;
  readonly reason: string;
}

export interface Gradebook {
  readonly title: string;
  /** Those who handed in nothing too. */
  readonly contestants: readonly string[];
  /** At most one for a contestant and a problem. */
  readonly entries: readonly Entry[];
  readonly skipped: readonly Skipped[];
}

export function hasJudgeError({ verdict, cases }: SubmissionResult): boolean {
  return verdict === "JE" || cases.some((result) => result.verdict === "JE");
}

/** A judge error may hide any score, so nothing but an AC takes its place. */
function compareMerit({ result: a }: Entry, { result: b }: Entry): number {
  const rank = (result: SubmissionResult): number =>
    result.verdict === "AC" ? 2 : Number(hasJudgeError(result));
  return rank(a) - rank(b) || a.score - b.score || Number(a.verdict !== "CE") - Number(b.verdict !== "CE");
}

/** Puts all in order, and of a student's results for one problem lets the best count. */
export function gradebookOf({ title, contestants, entries, skipped }: Gradebook): Gradebook {
  const ordered = inNaturalOrder(entries, ({ contestant, result }) =>
    [contestant, result.problem, result.submission].join("\0"),
  );
  const keyOf = ({ contestant, result }: Entry): string =>
    `${contestant}\0${result.problem ?? result.submission}`;
  const best = new Map<string, Entry>();
  for (const entry of ordered) {
    const rival = best.get(keyOf(entry));
    if (!rival || compareMerit(entry, rival) > 0) best.set(keyOf(entry), entry);
  }
  const outdone = ordered.flatMap((entry): Skipped[] => {
    const { contestant, result } = entry;
    const winner = best.get(keyOf(entry)) ?? entry;
    const reason = `${winner.result.submission} counts instead: this one got ${result.verdict} ${result.score}`;
    return winner === entry ? [] : [{ contestant, path: result.submission, reason }];
  });
  const judged = new Set(entries.map(({ result }) => result.submission));
  return {
    title,
    contestants: inNaturalOrder([
      ...new Set([...contestants, ...entries.map(({ contestant }) => contestant)]),
    ]),
    entries: [...best.values()],
    skipped: inNaturalOrder(
      [...skipped.filter(({ path }) => !judged.has(path)), ...outdone],
      ({ path }) => path,
    ),
  };
}

/** Files that were judged outside any class. Each has a row to itself, even if two go by the same path. */
export function gradebookOfFiles(files: readonly Omit<Entry, "contestant">[]): Gradebook {
  const counts = new Map<string, number>();
  const entries = files.map((file) => {
    const { submission } = file.result;
    const count = (counts.get(submission) ?? 0) + 1;
    counts.set(submission, count);
    return { ...file, contestant: count > 1 ? `${submission} (${count})` : submission };
  });
  return gradebookOf({ title: "", contestants: [], entries, skipped: [] });
}

/** Several as one. Two classes may each have an alice, so every name gets its class's in front. */
export function merged(books: readonly Gradebook[]): Gradebook {
  if (books.length === 1) return books[0];
  const named = ({ title }: Gradebook, name: string): string => (title ? `${title}/${name}` : name);
  return {
    title: books.flatMap(({ title }) => title || []).join(", "),
    contestants: [...new Set(books.flatMap((book) => book.contestants.map((name) => named(book, name))))],
    entries: books.flatMap((book) =>
      book.entries.map((entry) => ({ ...entry, contestant: named(book, entry.contestant) })),
    ),
    skipped: books.flatMap((book) =>
      book.skipped.map((file) => ({ ...file, contestant: file.contestant && named(book, file.contestant) })),
    ),
  };
}
