// What every kind of report says about a class besides its ranking.
import type { SubmissionResult, Verdict } from "../core/result.ts";
import { plural } from "../core/text.ts";
import { type Gradebook, hasJudgeError } from "../results/gradebook.ts";

export interface LooseEnds {
  readonly title: string;
  readonly items: readonly string[];
}

/** A judge error on any case leaves the score in doubt, so it is what a scoreboard shows. */
export function shownVerdict(result: SubmissionResult): Verdict {
  return hasJudgeError(result) ? "JE" : result.verdict;
}

export function countsOf({ title, contestants, entries }: Gradebook): string {
  return [
    ...(title ? [plural(contestants.length, "student")] : []),
    plural(entries.length, "submission"),
    `${entries.filter(({ result }) => result.verdict === "AC").length} accepted`,
  ].join(", ");
}

/** Who handed in no file at all, as opposed to files that could not be judged. */
export function emptyHanded({ contestants, entries, skipped }: Gradebook): string[] {
  const active = new Set([...entries, ...skipped].map(({ contestant }) => contestant));
  return contestants.filter((contestant) => !active.has(contestant));
}

function causeOfJudgeError({ cases, message }: SubmissionResult): string {
  return cases.find(({ verdict }) => verdict === "JE")?.message ?? message;
}

export function looseEndsOf(book: Gradebook): LooseEnds[] {
  const results = book.entries.map(({ result }) => result);
  const absent = emptyHanded(book);
  return [
    { title: "Handed in nothing", items: absent.length > 0 ? [absent.join(", ")] : [] },
    {
      title: "Did not compile, and for no known problem",
      items: results
        .filter(({ problem, verdict }) => problem === null && verdict === "CE")
        .map(({ submission, message }) => `${submission}: ${message}`),
    },
    {
      title: "Judge errors, which are not the student's fault",
      items: results
        .filter(hasJudgeError)
        .map((result) => `${result.submission}: ${causeOfJudgeError(result)}`),
    },
    { title: "Skipped", items: book.skipped.map(({ path, reason }) => `${path}: ${reason}`) },
  ].filter(({ items }) => items.length > 0);
}
