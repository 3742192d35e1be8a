import { printJson } from "../../report/console.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../options.ts";
import { readText, STDIN, solveInput } from "../read-input.ts";
import { inSession } from "../session.ts";

export function run(file: string | undefined, options: CommonOptions): Promise<ExitCode> {
  return inSession(options, async (session) => {
    const jury = await session.namedJury();
    const answer = await solveInput(jury, await readText(file ?? STDIN), file ?? STDIN);
    if (options.json) printJson({ problem: jury.problem.id, output: answer.toString() });
    else process.stdout.write(answer);
    return EXIT.ok;
  });
}
