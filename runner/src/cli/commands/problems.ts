import { join } from "node:path";
import { ProblemError } from "../../core/errors.ts";
import { printableLines } from "../../core/text.ts";
import { readSettings } from "../../host/files.ts";
import { findWorkspace, isFile } from "../../host/paths.ts";
import { Catalog } from "../../problem/catalog.ts";
import type { Problem } from "../../problem/problem.ts";
import { summarise } from "../../problem/summary.ts";
import { complain, print, printJson, warn } from "../../report/console.ts";
import { renderProblem, renderProblemList } from "../../report/problems.ts";
import { EXIT, type ExitCode } from "../exit.ts";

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
    if (options.json) printJson(summarise(problem));
    else print([...statementOf(problem, options.zh ?? false), ...renderProblem(problem)]);
    return EXIT.ok;
  }
  const { problems, broken } = await catalog.list();
  if (options.json) for (const problem of problems) printJson(summarise(problem));
  else print(renderProblemList(problems));
  for (const { message } of broken.values()) complain(message);
  return broken.size === 0 ? EXIT.ok : EXIT.usage;
}
