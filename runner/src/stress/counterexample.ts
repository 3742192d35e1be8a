import { setMaxListeners } from "node:events";
import { MAX_EXPLAINED_BYTES } from "../core/limits.ts";
import type { CounterexampleFields } from "../core/result.ts";
import { isProblemsFault } from "../judge/blame.ts";
import { type Evidence, gatherEvidence } from "../judge/evidence.ts";
import type { Jury } from "../judge/jury.ts";
import type { Program } from "../program/program.ts";
import { GENERIC_PASSES } from "../shrink/edits.ts";
import { reduce } from "../shrink/reduce.ts";
import { type Finding, probe } from "./probe.ts";

/** A finding made as small as it would go, and explained. */
export interface Counterexample extends Finding, Evidence {
  /** False if there was no validator to shrink with, or the input was too large. */
  readonly shrunk: boolean;
}

export interface ShrinkOptions {
  readonly signal?: AbortSignal;
  onShrink?(bytes: number): void;
}

export const SHRINK_BUDGET_MS = 5000;

function shrink(
  jury: Jury,
  program: Program,
  { input, trial }: Finding,
  { signal, onShrink }: ShrinkOptions,
): Promise<Finding | undefined> {
  const deadline = AbortSignal.any([AbortSignal.timeout(SHRINK_BUDGET_MS), ...(signal ? [signal] : [])]);
  // Every run in flight listens to it, and Node warns above ten.
  setMaxListeners(0, deadline);
  const test = async (text: string): Promise<Finding | undefined> => {
    const candidate = Buffer.from(text);
    try {
      if (await jury.violation(candidate)) return undefined;
      const finding = await probe(jury, program, { input: candidate }, deadline);
      if (finding?.trial.verdict !== trial.verdict) return undefined;
      onShrink?.(candidate.length);
      return finding;
    } catch (error) {
      // A candidate that upsets the reference is of no use, and no reason to lose what was found.
      if (deadline.aborted || isProblemsFault(error)) return undefined;
      throw error;
    }
  };
  const passes = [(text: string) => jury.shrinkSteps(text), ...GENERIC_PASSES];
  return reduce(input.toString(), { passes, test, width: 2 * jury.machine.sandbox.jobs, deadline });
}

/** Every step on the way is a valid input that fails with the same verdict. */
export async function toCounterexample(
  jury: Jury,
  program: Program,
  finding: Finding,
  options: ShrinkOptions = {},
): Promise<Counterexample> {
  const shrunk = finding.input.length <= MAX_EXPLAINED_BYTES && (await jury.canValidate());
  const smallest = (shrunk && (await shrink(jury, program, finding, options))) || finding;
  options.signal?.throwIfAborted();
  return { ...smallest, ...(await gatherEvidence(jury, program, smallest, smallest.trial)), shrunk };
}

export function counterexampleFields({
  trial,
  input,
  answer,
  message,
  failure,
  diagnosis,
  shrunk,
}: Counterexample): CounterexampleFields {
  return {
    verdict: trial.verdict,
    input: input.toString(),
    expected: answer.toString(),
    output: trial.output.toString(),
    message,
    explanation: failure.explanation,
    diagnosis,
    shrunk,
  };
}
