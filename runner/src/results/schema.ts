// What a file in results/ must hold before a report believes it. Fields that are not named here pass through.
import * as z from "zod";
import { SCHEMA_VERSION, type SubmissionResult, VERDICTS } from "../core/result.ts";
import type { ClassFile } from "./class-store.ts";

const verdict = z.enum(VERDICTS);
const [text, texts, maybeText] = [z.string(), z.array(z.string()), z.string().nullable()];
const points = { score: z.number(), maxScore: z.number() };
const usage = { timeMs: z.number(), memoryKiB: z.number() };
const excerpt = z.object({ firstLine: z.number(), lines: texts, focusLine: z.number(), more: z.boolean() });

const result = z.object({
  schemaVersion: z.literal(SCHEMA_VERSION),
  submission: text,
  contestant: maybeText,
  problem: maybeText,
  language: text,
  toolchain: maybeText,
  worker: text.optional(),
  verdict,
  ...points,
  ...usage,
  timeLimitMs: z.number().nullable(),
  memoryLimitKiB: z.number().nullable(),
  message: text,
  diagnosis: maybeText,
  compilerOutput: maybeText,
  notes: texts,
  groups: z.array(z.object({ name: text, verdict, ...points })),
  cases: z.array(z.object({ name: text, group: text, verdict, ...usage, message: text })),
  failure: z
    .object({
      case: text,
      input: excerpt,
      difference: z
        .object({ line: z.number(), column: z.number(), expected: excerpt, output: excerpt })
        .nullable(),
      explanation: maybeText,
      stderr: text,
      transcript: text.optional(),
    })
    .nullable(),
  counterexample: z
    .object({ message: text, input: text, expected: text, output: text, explanation: maybeText })
    .optional(),
});

const classFile = z.object({
  version: z.literal(1),
  path: text,
  finished: z.boolean(),
  contestants: texts,
  skipped: z.array(z.object({ contestant: maybeText, path: text, reason: text })),
});

export function isResult(value: unknown): value is SubmissionResult {
  return result.safeParse(value).success;
}

export function isClassFile(value: unknown): value is ClassFile {
  return classFile.safeParse(value).success;
}
