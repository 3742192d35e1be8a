// One program on one input: run it fairly, classify the run, check the output.
import { type Limits, OVERTIME_FACTOR } from "../core/limits.ts";
import type { Difference, Verdict } from "../core/result.ts";
import { type Data, discard, sizeOf } from "../host/data.ts";
import type { Invocation, Program } from "../program/program.ts";
import { discardRun, outputIn, type RunReport } from "../sandbox/run.ts";
import type { RunOptions } from "../sandbox/sandbox.ts";
import { checkOutput, type Question } from "./check.ts";
import { classify } from "./classify.ts";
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

export function invocationFor({ problem: { files } }: Jury, input: Data, limits: Limits): Invocation {
  return { limits, stdin: input, files: files && new Map([[files.input, input]]), outputFile: files?.output };
}

async function tryOnce(
  jury: Jury,
  program: Program,
  question: Question,
  limits: Limits,
  options: RunOptions,
): Promise<Trial> {
  const invocation = invocationFor(jury, question.input, limits);
  const report = await program.run(invocation, options);
  const output = outputIn(report, invocation.outputFile);
  const fault = classify(report, program, limits);
  discardRun(report, output);
  return { ...(fault ? { ...fault, score: 0 } : await checkOutput(jury, question, output)), report, output };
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
