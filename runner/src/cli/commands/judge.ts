import { ProblemError, UsageError } from "../../core/errors.ts";
import { complain, print } from "../../report/console.ts";
import { EXIT, type ExitCode, exitCodeOfResult, worst } from "../exit.ts";
import { type JudgeFlags, judgeFile } from "../judge-file.ts";
import { inSession } from "../session.ts";

export function run(paths: string[], flags: JudgeFlags): Promise<ExitCode> {
  return inSession(flags, async (session) => {
    if (flags.problem !== undefined) await session.namedJury();
    if (flags.watch) return (await import("../watch.ts")).watch(session, paths, flags);
    let code: ExitCode = EXIT.ok;
    for (const [index, path] of paths.entries()) {
      if (index > 0 && !flags.json) print([""]);
      try {
        code = worst(
          code,
          exitCodeOfResult(await judgeFile(session, path, flags, { isAlone: paths.length === 1 })),
        );
      } catch (error) {
        // One bad file does not cost the others their verdicts.
        if (!(error instanceof UsageError || error instanceof ProblemError)) throw error;
        complain(error.message);
        code = worst(code, EXIT.usage);
      }
    }
    return code;
  });
}
