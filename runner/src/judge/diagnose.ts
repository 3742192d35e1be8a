import { JudgeError } from "../core/errors.ts";
import type { Limits } from "../core/limits.ts";
import { MiB } from "../core/units.ts";
import type { Source } from "../program/source.ts";
import { discardRun } from "../sandbox/run.ts";
import type { Question } from "./check.ts";
import { describeCrash } from "./crash-report.ts";
import type { Jury } from "./jury.ts";
import { submissionInvocation } from "./trial.ts";

const SANITIZER_SETTINGS = {
  // Looking for leaks needs ptrace, and a leak is no mistake in a contest.
  ASAN_OPTIONS: "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1",
};
const SLOWDOWN = 5;

/** Reruns an input on a build with sanitizers, to find the line at fault. Undefined if that shows nothing. */
export async function diagnose(
  jury: Jury,
  source: Source,
  question: Pick<Question, "input" | "testCase">,
  limits: Limits,
  signal?: AbortSignal,
): Promise<string | undefined> {
  // A dialogue cannot be replayed from the input alone.
  if (!source.language.debugFlags || jury.problem.interactor) return undefined;
  try {
    const program = await jury.build(source, { debug: true, signal });
    if (!program.ok) return undefined;
    const roomy = {
      ...limits,
      timeMs: limits.timeMs * SLOWDOWN,
      memoryBytes: limits.memoryBytes * 2 + 512 * MiB,
    };
    const report = await program.run(
      { ...submissionInvocation(jury, program, question, roomy), env: SANITIZER_SETTINGS },
      { signal },
    );
    discardRun(report);
    return describeCrash(report.stderr.toString(), source);
  } catch (error) {
    if (error instanceof JudgeError) return undefined;
    throw error;
  }
}
