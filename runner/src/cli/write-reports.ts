import { writeFileSync } from "node:fs";
import { causeOf, UsageError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { writeAtomically } from "../host/files.ts";
import { realPath, statOf } from "../host/paths.ts";
import { note } from "../report/console.ts";
import { type Gradebook, merged } from "../results/gradebook.ts";

export interface ReportFlags {
  readonly csv?: string;
  readonly html?: string;
}

const RENDERERS = {
  csv: async (book: Gradebook): Promise<string> => (await import("../report/csv.ts")).renderCsv(book),
};

function write(path: string, text: string): void {
  // A device or a pipe, such as /dev/stdout, is written to and not replaced.
  if (statOf(path)?.isFile() === false) writeFileSync(path, text);
  else writeAtomically(realPath(path), text);
}

/** Writes the files that --csv and --html ask for. */
export async function writeReports(books: readonly Gradebook[], flags: ReportFlags): Promise<void> {
  const troubles: string[] = [];
  for (const format of ["csv"] as const) {
    const path = flags[format];
    if (path === undefined) continue;
    const text = await RENDERERS[format](merged(books));
    try {
      write(path, text);
      note(`Wrote ${path}.`);
    } catch (error) {
      troubles.push(`cannot write ${printable(path)}: ${causeOf(error)}; give --${format} another file`);
    }
  }
  if (troubles.length > 0) throw new UsageError(troubles.join("\n"));
}
