// All that a client accepts from a worker. Parsing also makes the text safe to show.
import * as z from "zod";
import {
  type CaseResult,
  type Difference,
  type Excerpt,
  type Failure,
  firstFailure,
  type GroupResult,
  hasJudgeError,
  SCHEMA_VERSION,
  type SubmissionResult,
  VERDICTS,
} from "../core/result.ts";
import { MiB } from "../core/units.ts";
import { amount, label, line, lines, listOf, MAX_CASES, type Shape } from "./wire.ts";

export const MAX_OUTCOME_BYTES: number = 64 * MiB;

const verdict = z.enum(VERDICTS);
const points = { score: amount, maxScore: amount };
const usage = { timeMs: amount, memoryKiB: amount };
const place = z.int().min(0);

const excerpt = z.strictObject({
  firstLine: place,
  lines: listOf(line, 100),
  focusLine: place,
  more: z.boolean(),
} satisfies Shape<Excerpt>);

const difference = z.strictObject({
  line: place,
  column: place,
  expected: excerpt,
  output: excerpt,
  word: z.strictObject({ number: place, expected: line.nullable(), found: line.nullable() }).optional(),
} satisfies Shape<Difference>);

const failure = z.strictObject({
  case: label,
  input: excerpt,
  difference: difference.nullable(),
  explanation: lines.nullable(),
  stderr: lines,
  pass: z.int().min(1).optional(),
  transcript: lines.optional(),
} satisfies Shape<Failure>);

const group = z.strictObject({
  name: label,
  verdict,
  ...points,
  sharedCases: listOf(label, MAX_CASES).optional(),
} satisfies Shape<GroupResult>);
const testCase = z.strictObject({
  name: label,
  group: label,
  verdict,
  timeMs: amount,
  wallMs: amount,
  memoryKiB: amount,
  message: line,
  brokenRule: z.enum(["files", "memory"]).optional(),
} satisfies Shape<CaseResult>);

const result = z.strictObject({
  schemaVersion: z.literal(SCHEMA_VERSION),
  submission: label,
  contestant: z.null(),
  problem: label.nullable(),
  language: label,
  toolchain: line.nullable(),
  verdict,
  ...points,
  ...usage,
  timeLimitMs: amount.nullable(),
  memoryLimitKiB: amount.nullable(),
  message: line,
  diagnosis: line.nullable(),
  compilerOutput: lines.nullable(),
  notes: listOf(line, 100),
  sandbox: listOf(line, 8),
  groups: listOf(group, MAX_CASES),
  cases: listOf(testCase, MAX_CASES),
  failure: failure.nullable(),
  warnings: listOf(line, 100).optional(),
  stderr: z.strictObject({ case: label, text: lines }).optional(),
} satisfies Shape<
  Omit<
    SubmissionResult,
    "counterexample" | "worker" | "lostToRules" | "languageSettings" | "title" | "unjudged"
  >
>);

export const outcomeSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("judged"),
    worker: line,
    result,
    output: z.base64().optional(),
    dataHash: label.optional(),
    isFinal: z.boolean(),
    /** Whether the judge asked for the problem's `explain` hook, which only the client has. */
    wantsExplaining: z.boolean(),
  }),
  z.strictObject({ kind: z.literal("failed"), worker: line.optional(), message: line }),
  // Redis no longer has the job or its data, so the client must send them again.
  z.strictObject({ kind: z.literal("lost") }),
]);

export type Outcome = z.output<typeof outcomeSchema>;

/** Whether another try might end better. */
export function isTroubled(outcome: Outcome): boolean {
  return outcome.kind !== "judged" || hasJudgeError(outcome.result);
}

/** Whether a result is about the cases of `blank`, an unrun result of the same job, and agrees with itself. */
export function fits(result: SubmissionResult, blank: SubmissionResult): boolean {
  const outline = ({ problem, language, maxScore, groups, cases }: SubmissionResult): string =>
    JSON.stringify([
      ...[problem, language, maxScore],
      groups.map(({ name, maxScore, sharedCases }) => [name, maxScore, sharedCases]),
      cases.map(({ name, group }) => [name, group]),
    ]);
  const failed = firstFailure(result.cases);
  const hasRun = result.cases.some(({ verdict }) => verdict !== "SKIP");
  return (
    outline(result) === outline(blank) &&
    [result, ...result.groups].every(({ score, maxScore }) => score <= maxScore) &&
    (hasRun ? [failed?.verdict ?? "AC"] : ["CE", "JE"]).includes(result.verdict) &&
    (!result.failure || result.failure.case === failed?.name)
  );
}
