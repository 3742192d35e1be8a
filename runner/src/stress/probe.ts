import { JudgeError } from "../core/errors.ts";
import { MAX_EXPLAINED_BYTES } from "../core/limits.ts";
import { discard, readRange } from "../host/data.ts";
import type { Jury } from "../judge/jury.ts";
import { runTrial, type Trial } from "../judge/trial.ts";
import type { Program } from "../program/program.ts";
import type { Supplied } from "./supply.ts";

/** An input that a program fails on. */
export interface Finding {
  readonly input: Buffer;
  readonly answer: Buffer;
  /** Its output is in memory, cut to a size worth reading. */
  readonly trial: Trial & { readonly output: Buffer };
}

/** Runs the reference and the program on one input. */
export async function probe(
  jury: Jury,
  program: Program,
  { input, answer: known }: Supplied,
  signal?: AbortSignal,
): Promise<Finding | undefined> {
  const answer = known ?? (await jury.solve(input));
  const trial = await runTrial(jury, program, { input, answer }, jury.problem.limits, signal);
  // One byte more than is explained, so that a cut output is not mistaken for a whole one.
  const output = trial.verdict === "AC" ? undefined : readRange(trial.output, 0, MAX_EXPLAINED_BYTES + 1);
  discard(trial.output);
  if (trial.verdict === "JE") throw new JudgeError(trial.message);
  return output && { input, answer, trial: { ...trial, output } };
}
