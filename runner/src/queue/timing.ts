import { UsageError } from "../core/errors.ts";
import { DURATION_HINT, parseDuration } from "../core/units.ts";

export interface Timing {
  /** A worker that is silent for this long counts as dead, and its jobs go to others. */
  readonly lockMs: number;
  /** How long a client waits while Redis or a suitable worker is missing. */
  readonly waitMs: number;
  /** How long Redis keeps what nobody uses. */
  readonly keepMs: number;
  /** The period of all housekeeping. */
  readonly tickMs: number;
}

function fromEnvironment(name: string, defaultMs: number): number {
  const text = process.env[name];
  const ms = text ? parseDuration(text) : defaultMs;
  if (ms === undefined) throw new UsageError(`${name} must be ${DURATION_HINT}, not "${text}"`);
  return ms;
}

export function readTiming(): Timing {
  const lockMs = fromEnvironment("GRADE_QUEUE_LOCK", 30_000);
  const waitMs = fromEnvironment("GRADE_QUEUE_WAIT", 30_000);
  const keepMs = fromEnvironment("GRADE_QUEUE_KEEP", 86_400_000);
  return { lockMs, waitMs, keepMs, tickMs: Math.ceil(Math.min(10_000, lockMs, waitMs, keepMs) / 10) };
}

/** Calls `work` every `ms`, but never while its last call is under way. Returns what stops it. */
export function repeat(ms: number, work: () => Promise<void>, onError: (error: unknown) => void): () => void {
  let isBusy = false;
  const timer = setInterval(async () => {
    if (isBusy) return;
    isBusy = true;
    await work().catch(onError);
    isBusy = false;
  }, ms);
  return () => clearInterval(timer);
}
