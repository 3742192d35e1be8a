// What comes after a verdict is shown: the line that crashed, and a smaller failing input.

import { MAX_EXPLAINED_BYTES } from "../core/limits.ts";
import type { SubmissionResult } from "../core/result.ts";
import { type Data, discard, readAll, sizeOf } from "../host/data.ts";
import { isProblemsFault } from "../judge/blame.ts";
import { diagnose } from "../judge/diagnose.ts";
import type { Submission } from "../judge/judge.ts";
import type { Jury } from "../judge/jury.ts";
import { readCase } from "../problem/case-data.ts";
import { limitsOf } from "../problem/problem.ts";
import { caseNamed } from "../problem/selection.ts";
import type { Source } from "../program/source.ts";
import { clearStatus, print, status, warn } from "../report/console.ts";
import { renderCounterexample } from "../report/stress.ts";
import { labelled } from "../report/submission.ts";
import { type Counterexample, counterexampleFields, toCounterexample } from "../stress/counterexample.ts";
import { probe } from "../stress/probe.ts";
import type { JudgeFlags } from "./judge-file.ts";

async function shrunkCase(
  jury: Jury,
  source: Source,
  input: Data,
  signal?: AbortSignal,
): Promise<Counterexample | undefined> {
  const program = await jury.build(source, { signal });
  if (!program.ok || !jury.problem.authoring?.reference || sizeOf(input) > MAX_EXPLAINED_BYTES)
    return undefined;
  status("shrinking the failing case");
  try {
    const finding = await probe(jury, program, { input: readAll(input) }, signal);
    const counterexample = finding && (await toCounterexample(jury, program, finding, { signal }));
    return counterexample?.shrunk ? counterexample : undefined;
  } catch (error) {
    if (!isProblemsFault(error)) throw error;
    warn(`the case was not shrunk: ${error.message}`);
    return undefined;
  }
}

/** The result with its diagnosis, if there is one to be had. The verdict never changes. */
export async function lookCloser(
  jury: Jury,
  { source }: Submission,
  result: SubmissionResult,
  flags: JudgeFlags,
  signal?: AbortSignal,
): Promise<SubmissionResult> {
  const testCase = caseNamed(jury.problem, result.failure?.case ?? "");
  const { input, answer } = readCase(jury.problem, testCase);
  try {
    status("running the case again with sanitizers");
    const diagnosis =
      (await diagnose(jury, source, { input, testCase }, limitsOf(jury.problem, testCase), signal)) ??
      result.diagnosis;
    if (diagnosis && source.language.debugFlags && !flags.json) print(labelled("diagnosis", diagnosis));
    const counterexample = flags.explain ? await shrunkCase(jury, source, input, signal) : undefined;
    if (counterexample && !flags.json) print(["", ...renderCounterexample(counterexample)]);
    return {
      ...result,
      diagnosis,
      ...(counterexample && { counterexample: counterexampleFields(counterexample) }),
    };
  } finally {
    clearStatus();
    discard(input, answer);
  }
}
