// What `--json` prints and `results/` stores. Fields may be added; none may go or change its meaning.

export const SCHEMA_VERSION = 1;

export const VERDICTS = ["AC", "WA", "PC", "TLE", "MLE", "OLE", "RE", "CE", "JE", "SKIP"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_NAMES: Readonly<Record<Verdict, string>> = {
  AC: "accepted",
  WA: "wrong answer",
  PC: "partly correct",
  TLE: "time limit exceeded",
  MLE: "memory limit exceeded",
  OLE: "output limit exceeded",
  RE: "runtime error",
  CE: "compile error",
  JE: "judge error",
  SKIP: "skipped",
};

export function isFailure(verdict: Verdict): boolean {
  return verdict !== "AC" && verdict !== "SKIP";
}

/** The first case in judging order that ran and was not accepted. */
export function firstFailure(cases: readonly CaseResult[]): CaseResult | undefined {
  return cases.find(({ verdict }) => isFailure(verdict));
}

/** A judge error on any case leaves the score in doubt, even after an earlier failure. */
export function hasJudgeError({ verdict, cases }: SubmissionResult): boolean {
  return verdict === "JE" || cases.some((result) => result.verdict === "JE");
}

/** The message of a result's judge error, which need not be its first failure. */
export function causeOfJudgeError({ cases, message }: SubmissionResult): string {
  return cases.find(({ verdict }) => verdict === "JE")?.message ?? message;
}

export interface CaseResult {
  readonly name: string;
  readonly group: string;
  readonly verdict: Verdict;
  /** User plus system time. */
  readonly timeMs: number;
  readonly wallMs: number;
  /** Peak resident memory. */
  readonly memoryKiB: number;
  readonly message: string;
  /**
   * Only under a contest's rules: the program made no output file, or declares more memory than the limit.
   */
  readonly brokenRule?: "files" | "memory";
}

export function largest(cases: readonly CaseResult[], figure: "timeMs" | "memoryKiB"): number {
  return cases.reduce((most, result) => Math.max(most, result[figure]), 0);
}

export interface GroupResult {
  readonly name: string;
  readonly verdict: Verdict;
  readonly score: number;
  readonly maxScore: number;
  /** Only if cases that are listed under other groups count here too: their names. */
  readonly sharedCases?: readonly string[];
}

/** A few lines of a file, with control characters and invalid bytes spelled out, and long lines clipped. */
export interface Excerpt {
  readonly firstLine: number;
  readonly lines: readonly string[];
  /** The line that the excerpt is about. It lies past `lines` if the file ended too early. */
  readonly focusLine: number;
  /** Whether the file goes on after `lines`. */
  readonly more: boolean;
}

/** Which word of a long line differs, counted from 1. Null stands for the end of the line. */
export interface WordDifference {
  readonly number: number;
  readonly expected: string | null;
  readonly found: string | null;
}

/** Where an output first departs from the answer. `line` and `column` count in the output, from 1. */
export interface Difference {
  readonly line: number;
  readonly column: number;
  readonly expected: Excerpt;
  readonly output: Excerpt;
  readonly word?: WordDifference;
}

export interface ComparisonResult {
  readonly verdict: Verdict;
  readonly message: string;
  readonly difference: Difference | null;
  readonly explanation: string | null;
}

/** The evidence on a failing case. */
export interface Failure {
  readonly case: string;
  readonly input: Excerpt;
  /** Of a multi-pass problem: the pass that failed, from 1. `input` is that pass's. */
  readonly pass?: number;
  readonly difference: Difference | null;
  /** The problem's own account of the mistake, such as a drawing. */
  readonly explanation: string | null;
  readonly stderr: string;
  /** Of an interactive problem: the end of the dialogue. The submission's lines start with `>`, others with `<`. */
  readonly transcript?: string;
}

export interface CounterexampleFields {
  readonly verdict: Verdict;
  readonly input: string;
  readonly expected: string;
  readonly output: string;
  readonly message: string;
  readonly explanation: string | null;
  readonly diagnosis: string | null;
  readonly shrunk: boolean;
  /** Shrinking ran out of time, so a smaller input may fail too. */
  readonly timedOut: boolean;
  /** The input before shrinking. */
  readonly original: string;
  /** With no validator: the rules that shrinking kept to, in words. */
  readonly assumed: readonly string[];
}

/** A run on an input that has no answer. It earns and costs no points. */
export interface UnjudgedRun {
  readonly name: string;
  /** Null if the program ended well, which says nothing of its output. */
  readonly fault: Verdict | null;
  readonly message: string;
  readonly timeMs: number;
  readonly memoryKiB: number;
  readonly input: Excerpt;
  readonly output: Excerpt;
  readonly stderr: string;
}

export interface LossToRules {
  /** What the submission does against the contest's rules, such as "opens no file". */
  readonly reasons: readonly string[];
  readonly scoreWithoutRules: number;
}

export interface SubmissionResult {
  readonly schemaVersion: typeof SCHEMA_VERSION;
  readonly submission: string;
  readonly contestant: string | null;
  /** Null only for a file that could not be built and names no problem. */
  readonly problem: string | null;
  readonly language: string;
  readonly toolchain: string | null;
  readonly verdict: Verdict;
  readonly score: number;
  readonly maxScore: number;
  /** The largest among the cases, as is `memoryKiB`. */
  readonly timeMs: number;
  readonly memoryKiB: number;
  readonly timeLimitMs: number | null;
  readonly memoryLimitKiB: number | null;
  readonly message: string;
  readonly diagnosis: string | null;
  readonly compilerOutput: string | null;
  /** Worth knowing, but no part of the verdict: another language standard, a time near the limit. */
  readonly notes: readonly string[];
  readonly sandbox: readonly string[];
  readonly groups: readonly GroupResult[];
  readonly cases: readonly CaseResult[];
  readonly failure: Failure | null;
  /** The compiler's warnings that mean a bug, or all that were asked for, each as "file:line: text". */
  readonly warnings?: readonly string[];
  /** If no case failed: the end of the stderr of the first that wrote any. */
  readonly stderr?: { readonly case: string; readonly text: string };
  /** The `languages.yaml` files that defined or changed its language, as paths from the workspace. */
  readonly languageSettings?: readonly string[];
  /** Only if the contest's rules cost it points. */
  readonly lostToRules?: LossToRules;
  /** The title of a problem that is a folder of cases, if `problem` does not already give it. */
  readonly title?: string;
  /** Runs on inputs that have no answer. If no input has one, `verdict` is SKIP unless a run has a fault. */
  readonly unjudged?: readonly UnjudgedRun[];
  /** With `--queue`: the name of the worker that judged it. */
  readonly worker?: string;
  /** With `--explain`: the failing case, shrunk. */
  readonly counterexample?: CounterexampleFields;
}

/** Starts each note that is about how the problem was read. Such a note holds for a whole class. */
const CAVEAT_OPENING = "in the problem ";

export function caveatNote(problem: string, caveat: string): string {
  return `${CAVEAT_OPENING}${problem}, ${caveat}`;
}

export function caveatNotesOf({ notes }: SubmissionResult): string[] {
  return notes.filter((note) => note.startsWith(CAVEAT_OPENING));
}
