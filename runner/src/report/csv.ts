// The ranking as a spreadsheet.
import { stringify } from "csv-stringify/sync";
import { printable } from "../core/text.ts";
import type { Entry, Gradebook } from "../results/gradebook.ts";
import { standingsOf } from "../results/standings.ts";
import { emptyHanded, shownVerdict } from "./summary.ts";

function scoreAndVerdict(entry: Entry | undefined): (number | string)[] {
  return entry ? [entry.result.score, shownVerdict(entry.result)] : ["", ""];
}

export function renderCsv(book: Gradebook): string {
  const { columns, rows } = standingsOf(book);
  const absent = new Set(emptyHanded(book));
  const records = [
    [
      "rank",
      "contestant",
      "total",
      ...columns.flatMap(({ problem }) => [problem, `${problem} verdict`]),
      "notes",
    ],
    ...rows.map(({ rank, contestant, total, cells, strays }) => {
      const notes = [
        ...(absent.has(contestant) ? ["handed in nothing"] : []),
        ...strays.map(({ result }) => `${result.submission}: ${result.verdict}, for no known problem`),
        ...book.skipped
          .filter((file) => file.contestant === contestant)
          .map(({ path, reason }) => `skipped ${path}: ${reason}`),
      ];
      return [rank, contestant, total, ...cells.flatMap(scoreAndVerdict), notes.join(" | ")];
    }),
  ];
  return stringify(records, {
    // Without the mark, Excel reads the file in the local code page.
    bom: true,
    record_delimiter: "windows",
    // Where Excel splits at semicolons, a formula could start after one.
    quoted_match: /[;\s]/,
    cast: { string: (text) => printable(text).replace(/(^|;)(?=\s*[=+\-@＝＋－＠])/g, "$1'") },
  });
}
