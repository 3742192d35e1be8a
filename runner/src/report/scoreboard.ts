// A class's ranking in the terminal.
import { plural, printable } from "../core/text.ts";
import type { Entry, Gradebook } from "../results/gradebook.ts";
import { hasJudgeError } from "../results/gradebook.ts";
import { type Standings, standingsOf } from "../results/standings.ts";
import { indented, padRight, screenWidth, table, truncate, widthOf, wrap } from "./layout.ts";
import { ink, inVerdictColour } from "./style.ts";

const MIN_NAME_WIDTH = 16;
const MIN_HEADING_WIDTH = 7;
const VERDICT_WIDTH = 3;

function cell(entry: Entry | undefined): string {
  if (!entry) return ink.dim(padRight("-", VERDICT_WIDTH + 2));
  const verdict = hasJudgeError(entry.result) ? "JE" : entry.result.verdict;
  return inVerdictColour(verdict, `${entry.result.score} ${padRight(verdict, VERDICT_WIDTH)}`);
}

/** On a narrow screen long names are cut first, then the problems' headings. Scores never are. */
function rankingTable({ columns, rows }: Standings): string[] {
  const draw = (nameWidth: number, headingWidth: number): string[] => {
    const headings = columns.map(({ problem }) => truncate(printable(problem), headingWidth));
    return table(
      [
        ["#", "name", "total", ...headings].map((heading) => ink.dim(heading)),
        ...rows.map(({ rank, contestant, total, cells }) => [
          String(rank),
          truncate(printable(contestant), nameWidth),
          ink.bold(total),
          ...cells.map(cell),
        ]),
      ],
      `rlr${"r".repeat(columns.length)}`,
    );
  };
  const full = draw(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
  const excess = widthOf(full[0]) - screenWidth();
  if (excess <= 0 || !process.stdout.isTTY) return full;
  const longest = rows.reduce((most, { contestant }) => Math.max(most, widthOf(printable(contestant))), 0);
  if (longest - excess >= MIN_NAME_WIDTH) return draw(longest - excess, Number.POSITIVE_INFINITY);
  return draw(MIN_NAME_WIDTH, MIN_HEADING_WIDTH);
}

function section(title: string, items: readonly string[]): string[] {
  const lines = items.flatMap((item) => wrap(printable(item), "  ", screenWidth() - 2));
  return items.length > 0 ? ["", ink.bold(title), ...indented(lines)] : [];
}

/** Who handed in no file at all, as opposed to files that could not be judged. */
export function emptyHanded({ contestants, entries, skipped }: Gradebook): string[] {
  const active = new Set([...entries, ...skipped].map(({ contestant }) => contestant));
  return contestants.filter((contestant) => !active.has(contestant));
}

/** What a ranking does not show. */
export function renderLooseEnds(book: Gradebook): string[] {
  const results = book.entries.map(({ result }) => result);
  const absent = emptyHanded(book);
  return [
    ...section("Handed in nothing", absent.length > 0 ? [absent.join(", ")] : []),
    ...section(
      "Did not compile, and for no known problem",
      results
        .filter(({ problem, verdict }) => problem === null && verdict === "CE")
        .map(({ submission, message }) => `${submission}: ${message}`),
    ),
    ...section(
      "Judge errors, which are not the student's fault",
      results.filter(hasJudgeError).map(({ submission, message, cases }) => {
        return `${submission}: ${cases.find(({ verdict }) => verdict === "JE")?.message ?? message}`;
      }),
    ),
    ...section(
      "Skipped",
      book.skipped.map(({ path, reason }) => `${path}: ${reason}`),
    ),
  ];
}

export function renderScoreboard(book: Gradebook): string[] {
  const accepted = book.entries.filter(({ result }) => result.verdict === "AC").length;
  const counts = [
    ...(book.title ? [plural(book.contestants.length, "student")] : []),
    plural(book.entries.length, "submission"),
    `${accepted} accepted`,
  ];
  return [
    `${ink.bold(printable(book.title || "Single files"))}  ${ink.dim(counts.join(", "))}`,
    ...rankingTable(standingsOf(book)),
    ...renderLooseEnds(book),
  ];
}
