import { type Verification, verify } from "../../author/verify.ts";
import type { Jury } from "../../judge/jury.ts";
import { loadProblemAt } from "../../problem/load.ts";
import { print, printJson, progress } from "../../report/console.ts";
import { renderVerification } from "../../report/verification.ts";
import { EXIT, type ExitCode, worst } from "../exit.ts";
import { harden } from "../harden.ts";
import type { CommonOptions } from "../options.ts";
import { inSession } from "../session.ts";

function verifyWithProgress(jury: Jury): Promise<Verification> {
  return verify(jury, (done, total, name) => progress(done, total, `${jury.problem.id} ${name}`));
}

function printAsJson(
  { checked: _, examples, ...verification }: Verification,
  added: readonly string[],
): void {
  printJson({
    ...verification,
    examples: examples.map(({ example, result, skipped, complaints }) => ({
      name: example.name,
      verdict: result?.verdict ?? null,
      score: result?.score ?? null,
      timeMs: result?.timeMs ?? null,
      groups: result?.groups ?? [],
      skipped: skipped ?? null,
      faults: complaints,
    })),
    added,
  });
}

export function run(options: CommonOptions & { harden?: boolean }): Promise<ExitCode> {
  return inSession(options, async (session) => {
    let code: ExitCode = EXIT.ok;
    for (const [index, jury] of (await session.juries()).entries()) {
      let verification = await verifyWithProgress(jury);
      const added = options.harden ? await harden(jury, verification.examples) : [];
      if (added.length > 0)
        verification = await verifyWithProgress(session.jury(await loadProblemAt(jury.problem.folder)));
      if (options.json) printAsJson(verification, added);
      else print([...(index > 0 ? [""] : []), ...renderVerification(jury.problem, verification)]);
      code = worst(code, verification.ok ? EXIT.ok : EXIT.rejected);
    }
    return code;
  });
}
