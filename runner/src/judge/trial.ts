// One program on one input: run it fairly, classify the run, check the output.
import { type Limits, OVERTIME_FACTOR } from "../core/limits.ts";
import type { Difference, Verdict } from "../core/result.ts";
import { type Data, discard, sizeOf } from "../host/data.ts";
import { includedFor } from "../program/code.ts";
import type { Invocation, Program } from "../program/program.ts";
import { discardRun, outputIn, type RunReport } from "../sandbox/run.ts";
import type { RunOptions } from "../sandbox/sandbox.ts";
import { checkWritten, type Question } from "./check.ts";
import { classify, ranOutOfMemory } from "./classify.ts";
import type { Jury } from "./jury.ts";

export interface Trial {
  readonly verdict: Verdict;
  /** From 0 to 1. */
  readonly score: number;
  readonly message: string;
  readonly difference?: Difference;
  readonly report: RunReport;
  /** The one part of the report that is still on disk, if it is large. The caller discards it. */
  readonly output: Data;
}

/** Programs that slept through the wall limit even when they had the machine to themselves. */
const provenSleepers = new WeakSet<Program>();
const ASLEEP_SHARE = 0.05;
const STARVED = {
  verdict: "MLE",
  score: 0,
  message: "ran out of memory, and left its output unfinished",
} as const;

/** Hands a program an input the way the problem says: on stdin, and as a file if it names one. */
export function invocationFor({ problem: { files } }: Jury, input: Data, limits: Limits): Invocation {
  return { limits, stdin: input, files: files && new Map([[files.input, input]]), outputFile: files?.output };
}

/** Adds what a package gives a submission besides its input: arguments, and files to read. */
export function submissionInvocation(
  jury: Jury,
  program: Program,
  { input, testCase }: Pick<Question, "input" | "testCase">,
  limits: Limits,
): Invocation {
  // In a dialogue, the input is the interactor's secret.
  const invocation: Invocation = jury.problem.interactor ? { limits } : invocationFor(jury, input, limits);
  const included = includedFor(program.source.language, jury.problem.included);
  if (!included && !testCase?.files && !testCase?.args) return invocation;
  const files = new Map<string, Data>(invocation.files);
  for (const [name, text] of Object.entries(included ?? {})) files.set(name, Buffer.from(text));
  for (const [name, path] of Object.entries(testCase?.files ?? {})) files.set(name, { path });
  return { ...invocation, files, args: testCase?.args };
}

async function tryOnce(
  jury: Jury,
  program: Program,
  question: Question,
  limits: Limits,
  options: RunOptions,
): Promise<Trial> {
  const { interactor } = jury.problem;
  const invocation = submissionInvocation(jury, program, question, limits);
  if (interactor) {
    const { dialogueTrial } = await import("./dialogue.ts");
    return dialogueTrial(jury, interactor, program, invocation, question, options);
  }
  const report = await program.run(invocation, options);
  const output = outputIn(report, invocation.outputFile);
  const fault = classify(report, program, limits);
  discardRun(report, output);
  if (fault) return { ...fault, score: 0, report, output };
  try {
    const check = await checkWritten(jury, question, output, options.signal);
    // Java and Python exit 0 when the thread that does the work dies.
    const starved = check.verdict === "WA" && ranOutOfMemory(report, program);
    return { ...(starved ? STARVED : check), report, output };
  } catch (error) {
    discard(output);
    throw error;
  }
}

function isAsleep({ cpuMs, wallMs }: RunReport): boolean {
  return cpuMs < wallMs * ASLEEP_SHARE;
}

/** Whether other work on the machine could be what made this run too slow. */
function isDoubtful({ verdict, report }: Trial, program: Program, limits: Limits): boolean {
  if (verdict !== "TLE" || report.cpuMs > limits.timeMs * OVERTIME_FACTOR) return false;
  return !(isAsleep(report) && provenSleepers.has(program));
}

/** A near miss, or a miss on wall time alone, is run again with nothing beside it, and that run stands. */
export async function runTrial(
  jury: Jury,
  program: Program,
  question: Question,
  given: Limits,
  signal?: AbortSignal,
): Promise<Trial> {
  // The right answer must never be too long.
  const answerBytes = sizeOf(question.answer);
  const limits = answerBytes > given.outputBytes ? { ...given, outputBytes: 2 * answerBytes } : given;
  const first = await tryOnce(jury, program, question, limits, { signal });
  if (!isDoubtful(first, program, limits)) return first;
  discard(first.output);
  const second = await tryOnce(jury, program, question, limits, { signal, alone: true });
  if (second.verdict === "TLE" && isAsleep(second.report)) provenSleepers.add(program);
  return second;
}
