// The pieces that every message's schema is made of. Nothing that comes out of Redis is trusted.
import * as z from "zod";
import { clip, printable, printableLines } from "../core/text.ts";

/** A schema for each field of `T`, optional ones included, so that a new field fails to compile until it has one. */
export type Shape<T> = { [K in keyof Required<T>]: z.ZodType<T[K]> };

export function listOf<S extends z.ZodType>(item: S, most: number): z.ZodReadonly<z.ZodArray<S>> {
  return z.array(item).max(most).readonly();
}

export const MAX_CASES = 100_000;
export const label = z.string().max(4096);
export const amount = z.number().min(0);
export const flag = z.boolean().optional();
/** Text that will be shown. */
export const line = z.string().transform((text) => printable(text));
export const lines = z.string().transform((text) => printableLines(text));

/** The message is not what it must be, and sending it again would not help. */
export class Malformed extends Error {}

export function validated<S extends z.ZodType>(schema: S, value: unknown): z.output<S> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  const { message } = issue.code === "invalid_key" ? issue.issues[0] : issue;
  throw new Malformed(clip(printable([issue.path.join("."), message].filter(Boolean).join(": ")), 300));
}
