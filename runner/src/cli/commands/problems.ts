import { join } from "node:path";
import { ProblemError } from "../../core/errors.ts";
import { printableLines } from "../../core/text.ts";
import { KiB } from "../../core/units.ts";
import { readSettings } from "../../host/files.ts";
import { findWorkspace, isFile } from "../../host/paths.ts";
import { Catalog } from "../../problem/catalog.ts";
import type { Problem } from "../../problem/problem.ts";
import { complain, print, printJson, warn } from "../../report/console.ts";
import { renderProblem, renderProblemList } from "../../report/problems.ts";
import { EXIT, type ExitCode } from "../exit.ts";

function printAsJson({ id, title, aliases, format, folder, limits, files, groups }: Problem): void {
  printJson({
    id,
    title,
    aliases,
    format,
    folder,
    timeLimitMs: limits.timeMs,
    memoryLimitKiB: limits.memoryBytes / KiB,
    files: files ?? null,
    groups: groups.map(({ name, points, scoring, optional = false, cases }) => ({
      name,
      maxScore: points,
      scoring,
      optional,
      cases: cases.map((testCase) => testCase.name),
    })),
  });
}

function statementOf({ folder }: Problem, inChinese: boolean): string[] {
  const names = inChinese ? ["statement.zh.md", "statement.md"] : ["statement.md", "statement.zh.md"];
  const path = names.map((name) => join(folder, name)).find(isFile);
  return path ? [printableLines(readSettings(path, ProblemError).trimEnd()), ""] : [];
}

export async function run(
  name: string | undefined,
  options: { json?: boolean; zh?: boolean },
): Promise<ExitCode> {
  const catalog = new Catalog(findWorkspace());
  if (name !== undefined) {
    const problem = await catalog.find(name);
    for (const warning of problem.warnings) warn(warning);
    if (options.json) printAsJson(problem);
    else print([...statementOf(problem, options.zh ?? false), ...renderProblem(problem)]);
    return EXIT.ok;
  }
  const { problems, broken } = await catalog.list();
  if (options.json) for (const problem of problems) printAsJson(problem);
  else print(renderProblemList(problems));
  for (const { message } of broken.values()) complain(message);
  return broken.size === 0 ? EXIT.ok : EXIT.usage;
}
