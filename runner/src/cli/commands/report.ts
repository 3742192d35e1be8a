import { join } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { printable, shellQuote } from "../../core/text.ts";
import { displayPath, findWorkspace } from "../../host/paths.ts";
import { Catalog } from "../../problem/catalog.ts";
import { print, warn } from "../../report/console.ts";
import { classFolder } from "../../results/class-store.ts";
import type { Gradebook } from "../../results/gradebook.ts";
import { loadAll, loadClass } from "../../results/load.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../options.ts";
import { showGradebook } from "../show-gradebook.ts";
import { type ReportFlags, writeReports } from "../write-reports.ts";

/** A class keeps all its students; single files keep only their own rows. */
function narrowed(book: Gradebook, problem: string): Gradebook {
  const entries = book.entries.filter(({ result }) => result.problem === problem);
  return {
    ...book,
    entries,
    contestants: book.title ? book.contestants : entries.map(({ contestant }) => contestant),
  };
}

/** Results outlive their problem's folder, so an id that they hold needs no catalog. */
async function idOf(name: string, books: readonly Gradebook[], workspace: string): Promise<string> {
  const isStored = books.some(({ entries }) => entries.some(({ result }) => result.problem === name));
  return isStored ? name : (await new Catalog(workspace).find(name)).id;
}

export async function run(path: string | undefined, flags: CommonOptions & ReportFlags): Promise<ExitCode> {
  const workspace = findWorkspace();
  const stored =
    path === undefined ? loadAll(workspace, warn) : [loadClass(classFolder(workspace, path), warn)];
  const problem = flags.problem === undefined ? undefined : await idOf(flags.problem, stored, workspace);
  const books = stored
    .map((book) => (problem === undefined ? book : narrowed(book, problem)))
    .filter(({ entries }) => entries.length > 0);
  if (books.length === 0) {
    const subject = `${path ? ` of the class ${printable(path)}` : ""}${problem ? ` for ${problem}` : ""}`;
    throw new UsageError(
      `${displayPath(join(workspace, "results"))} holds no results${subject}; first run grade ${path ? shellQuote(path) : "on a file or a class"}`,
    );
  }
  for (const [index, book] of books.entries()) {
    if (index > 0 && !flags.json) print([""]);
    showGradebook(book, flags.json);
  }
  await writeReports(books, flags);
  return EXIT.ok;
}
