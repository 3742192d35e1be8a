// An interactive run: the submission talks to the interactor, and the order in which they fail decides.
import { KiB } from "../core/units.ts";
import { type Data, NO_DATA } from "../host/data.ts";
import type { Interactor } from "../problem/programs.ts";
import type { Invocation, Program } from "../program/program.ts";
import { type DialogueReport, discardRun } from "../sandbox/run.ts";
import type { RunOptions } from "../sandbox/sandbox.ts";
import { type Check, checkWritten, type Question } from "./check.ts";
import { checkerRequest, limitsOfChecker, readChecker } from "./checker.ts";
import { classify } from "./classify.ts";
import type { Jury } from "./jury.ts";
import { CONVENTIONS } from "./protocols.ts";
import type { Trial } from "./trial.ts";

export interface Dialogue extends DialogueReport {
  /** The submission's own fault or the interactor's word, whichever counts. */
  readonly outcome: Pick<Trial, "verdict" | "score" | "message">;
  readonly log: Data;
}

/** Two programs that end within this time of each other may be seen to end in either order. */
const SIMULTANEOUS_MS = 100;
/** An interactor that used this share of the wall time may be why the submission ran out of it. */
const BUSY_SHARE = 0.05;
const MIN_GROWTH = 1.5;
const MONOLOGUE_BYTES = 16 * KiB;

/** Whether the rejection owes nothing to the way in which the submission ended. */
function isRejectedFirst({ verdict }: Check, { submission, interactor }: DialogueReport): boolean {
  if (verdict !== "WA" || interactor.inputClosed) return false;
  // The sandbox keeps a crash from the interactor for a while, but not a clean exit.
  return submission.exitCode !== 0 || interactor.wallMs + SIMULTANEOUS_MS < submission.wallMs;
}

/** Whether the interactor ran out of time on the queries that a stopped submission had piled up, and did not hang. */
function wasSwamped({ submission, interactor, transcript }: DialogueReport): boolean {
  if (!submission.stoppedFor || (interactor.stoppedFor !== "wall" && interactor.stoppedFor !== "cpu"))
    return false;
  // Its input stays open for as long as some of it is waiting.
  return !interactor.inputClosed || /(^|\n)<.*\n?$/.test(transcript.toString("latin1"));
}

/** A long run of unread replies: the submission was asking without listening, not waiting. */
function endsInMonologue({ transcript }: DialogueReport): boolean {
  return transcript.length > MONOLOGUE_BYTES && !transcript.subarray(-MONOLOGUE_BYTES).includes("\n>");
}

/** The caller discards both runs. */
export async function converse(
  jury: Jury,
  interactor: Interactor,
  program: Program,
  invocation: Invocation,
  question: Question,
  options: RunOptions,
  extraWallMs = 0,
): Promise<Dialogue> {
  const partner = await jury.built("interactor", interactor.code);
  const { timeMs } = limitsOfChecker(interactor);
  const request = program.request(invocation);
  const wallMs = request.wallMs + extraWallMs;
  const reports = await jury.machine.sandbox.converse(
    { ...request, wallMs },
    { ...checkerRequest(interactor, partner, question), wallMs: wallMs + timeMs },
    options,
  );
  const { submission, interactor: heard } = reports;
  // Neither is charged for the time that it spent waiting for the other.
  const word = readChecker("interactor", interactor, partner, question, { ...heard, wallMs: 0 });
  const fault = classify(
    { ...submission, wallMs: submission.wallMs - extraWallMs },
    program,
    invocation.limits,
  );
  const isOverruled =
    fault && (word.verdict === "JE" ? wasSwamped(reports) : !isRejectedFirst(word, reports));
  const wasKeptWaiting =
    word.verdict !== "JE" &&
    !endsInMonologue(reports) &&
    submission.wallMs > wallMs &&
    submission.cpuMs <= invocation.limits.timeMs &&
    heard.cpuMs > BUSY_SHARE * request.wallMs;
  // The allowance grows only while the interactor keeps working, so a deadlock is not waited out.
  const allowanceMs = Math.min(heard.cpuMs / BUSY_SHARE, 2 * timeMs);
  if (isOverruled && wasKeptWaiting && allowanceMs > MIN_GROWTH * extraWallMs) {
    discardDialogue(reports);
    return converse(jury, interactor, program, invocation, question, options, allowanceMs);
  }
  const log = heard.files.get(CONVENTIONS[interactor.protocol].names.output ?? "") ?? NO_DATA;
  return { ...reports, outcome: isOverruled ? { ...fault, score: 0 } : word, log };
}

export function discardDialogue({ submission, interactor }: DialogueReport): void {
  discardRun(submission);
  discardRun(interactor);
}

/** The trial's output is the transcript. */
export async function dialogueTrial(
  jury: Jury,
  interactor: Interactor,
  program: Program,
  invocation: Invocation,
  question: Question,
  options: RunOptions,
): Promise<Trial> {
  const dialogue = await converse(jury, interactor, program, invocation, question, options);
  try {
    const isUndecided = dialogue.outcome.verdict === "AC" && interactor.isLogChecked;
    const outcome = isUndecided
      ? await checkWritten(jury, question, dialogue.log, options.signal)
      : dialogue.outcome;
    return { ...outcome, report: dialogue.submission, output: dialogue.transcript };
  } finally {
    discardDialogue(dialogue);
  }
}
