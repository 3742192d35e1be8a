import { join } from "node:path";
import { generate } from "../../author/generate.ts";
import { scaffold } from "../../author/scaffold.ts";
import { displayPath } from "../../host/paths.ts";
import { loadProblemAt } from "../../problem/load.ts";
import { print, printJson } from "../../report/console.ts";
import { indented } from "../../report/layout.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../options.ts";
import { inSession } from "../session.ts";

export function run(id: string, options: CommonOptions): Promise<ExitCode> {
  return inSession(options, async (session) => {
    const { workspace } = session.machine;
    const files = scaffold(workspace, id).map(displayPath);
    await generate(session.jury(await loadProblemAt(join(workspace, "problems", id))));
    if (options.json) printJson({ problem: id, files });
    else
      print([
        "Created",
        ...indented(files),
        `Make them yours, then run grade gen -p ${id} and grade verify -p ${id}.`,
      ]);
    return EXIT.ok;
  });
}
