// Runs a compiler in the sandbox, with nothing in sight but its toolchain and the source.
import { extname } from "node:path";
import { JudgeError } from "../core/errors.ts";
import { type Limits, MAX_COMPILER_MESSAGE_BYTES, wallLimitMs } from "../core/limits.ts";
import { clip, escapeRegExp, printable, printableLines } from "../core/text.ts";
import { formatDuration, formatSize } from "../core/units.ts";
import { type Data, discard, NO_DATA, readRange, SMALL_DATA_BYTES } from "../host/data.ts";
import type { Toolchain } from "../language/toolchain.ts";
import { discardRun, type RunReport } from "../sandbox/run.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Source } from "./source.ts";
import { environmentOf, fillCommand, machineValues } from "./template.ts";

export interface CompileJob {
  readonly sandbox: Sandbox;
  readonly source: Source;
  readonly toolchain: Toolchain;
  readonly flags: readonly string[];
  readonly limits: Limits;
  readonly signal?: AbortSignal;
}

export interface Compiled {
  readonly ok: true;
  /** The source and all that was made from it. The caller discards them. */
  readonly files: ReadonlyMap<string, Data>;
  readonly note?: string;
}

export interface CompileFailure {
  readonly ok: false;
  /** The first error, or the limit that the compiler passed. */
  readonly message: string;
  /** The start of what the compiler said. */
  readonly output: string;
}

const MAX_COMPILER_TASKS = 512;
const MAX_COMPILER_FILES = 20_000;
const MAX_LINE_LENGTH = 1000;
const SHOWN_LINES = 60;
const SHOWN_LINE_LENGTH = 300;
const ERROR_LINE = /\berror\b|^\w*Error:|Fatal:|undefined reference|multiple definition|^\S+\.go:\d+/i;

function stagedFiles({ files, language }: Source): Map<string, Data> {
  return new Map(
    Object.entries({ ...language.files, ...files }).map(([name, text]) => [name, Buffer.from(text)]),
  );
}

async function runCompiler(
  job: CompileJob,
  extraFlags: readonly string[],
  alone = false,
): Promise<RunReport> {
  const { sandbox, source, toolchain, limits, signal } = job;
  const { language } = source;
  const others = Object.keys(source.files).filter(
    (name) => name !== source.entry && language.extensions.includes(extname(name).toLowerCase()),
  );
  const values = {
    ...machineValues(toolchain.tool, limits.memoryBytes),
    flags: [...job.flags, ...extraFlags],
    source: source.entry,
    sources: [source.entry, ...others].map((name) => (/^[-@]/.test(name) ? `./${name}` : name)),
    dir: ".",
  };
  const report = await sandbox.run(
    {
      argv: fillCommand(language.compile ?? [], values),
      env: environmentOf(language, values),
      readable: sandbox.expose(toolchain.reads),
      stdin: NO_DATA,
      files: stagedFiles(source),
      mayFork: true,
      cpuMs: limits.timeMs,
      wallMs: wallLimitMs(limits),
      memoryBytes: limits.memoryBytes,
      outputBytes: MAX_COMPILER_MESSAGE_BYTES,
      stderrBytes: MAX_COMPILER_MESSAGE_BYTES,
      scratchBytes: limits.outputBytes,
      scratchFiles: MAX_COMPILER_FILES,
      tasks: MAX_COMPILER_TASKS,
    },
    { signal, alone },
  );
  // A busy machine is not the contestant's fault.
  return report.stoppedFor === "wall" && !alone ? runCompiler(job, extraFlags, true) : report;
}

function hasSucceeded({ exitCode, stoppedFor }: RunReport): boolean {
  return exitCode === 0 && !stoppedFor;
}

function messagesOf(report: RunReport): string {
  const text = printableLines(Buffer.concat([readRange(report.stdout, 0, SMALL_DATA_BYTES), report.stderr]));
  // Long lines would slow the patterns that read them.
  return text
    .split("\n")
    .map((line) => line.slice(0, MAX_LINE_LENGTH))
    .join("\n");
}

function limitPassed({ stoppedFor }: RunReport, messages: string, limits: Limits): string | undefined {
  if (stoppedFor === "cpu" || stoppedFor === "wall") return `time limit of ${formatDuration(limits.timeMs)}`;
  if (stoppedFor === "memory" || /^\S+: out of memory|^virtual memory exhausted/m.test(messages)) {
    return `memory limit of ${formatSize(limits.memoryBytes)}`;
  }
  if (stoppedFor === "output") return `limit of ${formatSize(MAX_COMPILER_MESSAGE_BYTES)} on messages`;
  if (stoppedFor === "tasks") return `limit of ${MAX_COMPILER_TASKS} threads and processes`;
  const wroteTooMuch = stoppedFor === "scratch" || /File size limit exceeded|File too large/.test(messages);
  return wroteTooMuch ? `limit of ${formatSize(limits.outputBytes)} on the size of its files` : undefined;
}

function describeFailure(report: RunReport, messages: string, limits: Limits): CompileFailure {
  const lines = messages.trim().split("\n");
  const shown = lines.slice(0, SHOWN_LINES).map((line) => clip(line, SHOWN_LINE_LENGTH));
  if (lines.length > SHOWN_LINES) shown.push("[later messages are left out]");
  const limit = limitPassed(report, messages, limits);
  // Indented lines quote the source, which may say "error" too.
  const firstError = lines.find((line) => !line.startsWith(" ") && ERROR_LINE.test(line)) ?? lines[0];
  const message = limit
    ? `the compiler passed its ${limit}`
    : clip(firstError || "the compiler failed", SHOWN_LINE_LENGTH);
  return { ok: false, message, output: shown.join("\n") };
}

/** A full disk makes a compiler fail too, through no fault of the source. */
async function requireRoom(sandbox: Sandbox, messages: string): Promise<void> {
  if (!/^\S.*: No space left on device/im.test(messages)) return;
  const { layers } = await sandbox.capabilities();
  if (!layers.includes("namespaces"))
    throw new JudgeError("the compiler ran out of disk space; free some, or set TMPDIR");
}

/** Compiles with the language's flags, then with the fallbacks that its errors call for. The first to work counts. */
export async function compile(job: CompileJob): Promise<Compiled | CompileFailure> {
  const { source } = job;
  const succeed = (report?: RunReport, note?: string): Compiled => {
    discard(report?.stdout);
    return { ok: true, files: new Map([...stagedFiles(source), ...(report?.files ?? [])]), note };
  };
  if (!source.language.compile) return succeed();
  const first = await runCompiler(job, []);
  if (hasSucceeded(first)) return succeed(first);
  const messages = messagesOf(first);
  discardRun(first);
  await requireRoom(job.sandbox, messages);
  const fallbacks = first.stoppedFor
    ? []
    : (source.language.fallbacks ?? []).filter(({ when }) => new RegExp(when).test(messages));
  const retries = await Promise.all(
    fallbacks.map(({ flags, drops }) =>
      runCompiler({ ...job, flags: job.flags.filter((flag) => !drops?.includes(flag)) }, flags),
    ),
  );
  const chosen = retries.findIndex(hasSucceeded);
  for (const retry of retries) if (retry !== retries[chosen]) discardRun(retry);
  if (chosen >= 0) return succeed(retries[chosen], fallbacks[chosen].note);
  return describeFailure(first, messages, job.limits);
}

/** Tools know the entry file as main.cpp, wherever it lies. Its author knows it by its own name. */
export function withOwnName(text: string, { entry, name }: Source): string {
  const staged = new RegExp(
    String.raw`(?<![\w./-])(?:file:\/\/)?(?:[\w./-]{0,400}\/)?${escapeRegExp(entry)}(?![\w.])`,
    "g",
  );
  return text.replace(staged, () => printable(name));
}
