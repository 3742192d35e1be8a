import { excerptOfStart } from "../compare/excerpt.ts";
import type { Failure } from "../core/result.ts";
import { clip, printableLines } from "../core/text.ts";
import { readAll } from "../host/data.ts";
import type { Program } from "../program/program.ts";
import { withOwnName } from "../program/source.ts";
import type { Question } from "./check.ts";
import { describeCrash, hasDeadThread } from "./crash-report.ts";
import { explainOutput } from "./explain.ts";
import type { Jury } from "./jury.ts";
import { blameStrayFile } from "./stray-files.ts";
import type { Trial } from "./trial.ts";

export interface Evidence {
  /** The cause in one line, as exactly as it is known. */
  readonly message: string;
  readonly diagnosis: string | null;
  readonly failure: Failure;
}

const INPUT_LINES = 12;
const TRANSCRIPT_LINES = 60;
const STDERR_LINES = 12;
const STDERR_LINE_LENGTH = 200;

function endOfStderr(stderr: Buffer, { source }: Program): string {
  const lines = printableLines(stderr).trimEnd().split("\n").slice(-STDERR_LINES);
  return lines
    .map((line) => clip(withOwnName(clip(line, 4 * STDERR_LINE_LENGTH), source), STDERR_LINE_LENGTH))
    .join("\n");
}

function endOfDialogue({ output }: Trial): string {
  const lines = printableLines(readAll(output)).trimEnd().split("\n");
  const shown = lines.slice(-TRANSCRIPT_LINES).map((line) => clip(line, STDERR_LINE_LENGTH));
  return [...(lines.length > shown.length ? ["…"] : []), ...shown].join("\n");
}

/** All that can be said about a failed trial without running the program again. */
export async function gatherEvidence(
  jury: Jury,
  program: Program,
  question: Question,
  trial: Trial,
): Promise<Evidence> {
  const { verdict, report } = trial;
  const strayFile = verdict === "JE" ? undefined : blameStrayFile(jury.problem, program, trial);
  const isDialogue = jury.problem.interactor !== undefined;
  const isExplained = !strayFile && !isDialogue && (verdict === "WA" || verdict === "PC");
  const account = isExplained ? await explainOutput(jury, question, trial.output, trial) : undefined;
  const crash =
    verdict === "RE" || hasDeadThread(report.stderr)
      ? describeCrash(report.stderr.toString(), program.source)
      : undefined;
  return {
    message: account?.message ?? [strayFile, trial.message].filter(Boolean).join("; "),
    diagnosis: crash ?? null,
    failure: {
      case: question.testCase?.name ?? "",
      input: excerptOfStart(question.input, INPUT_LINES),
      difference: trial.difference ?? null,
      explanation: account?.details ?? null,
      stderr: endOfStderr(report.stderr, program),
      ...(isDialogue && { transcript: endOfDialogue(trial) }),
    },
  };
}
