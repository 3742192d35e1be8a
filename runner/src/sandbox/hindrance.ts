// What about this machine, and not the program, could have made a run fail.

import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { formatDuration, formatSize, GiB } from "../core/units.ts";
import { readRange } from "../host/data.ts";
import type { Capabilities } from "./capabilities.ts";
import type { RunReport, RunRequest } from "./run.ts";

type Needs = Pick<RunRequest, "tasks" | "mayFork" | "scratchBytes" | "cpuMs" | "memoryBytes">;

interface LimitRule {
  readonly name: string;
  readonly option: string;
  show?(value: number): string;
  /** The least that is surely enough. */
  need(needs: Needs): number;
}

/** Runtimes and thread stacks reserve far more than they touch, and a program may do so too. */
const AMPLE_ADDRESS_SPACE = 1024 * GiB;
/** Room for the tasks that our other runs, and the supervisors, may have started. */
const TASKS_TO_SPARE = 256;
const NEARLY_ALL = 0.9;
const KILLS: readonly (number | undefined)[] = [constants.signals.SIGKILL, constants.signals.SIGTERM];
const COMPLAINT =
  /memory|alloc|(native|new|create|start|spawn) (OS )?thread|pthread_create|temporarily unavailable|could not reserve|failed to (map|reserve)|too many open files|error (24|11)\b|file (size limit|too large)|CPU time limit/i;
const KILLED_HELPER =
  /^[^\s:]+: (fatal )?error: ((Killed|Terminated) signal terminated|ld terminated with signal (9|15)|unable to execute command: Killed)|^[^\s:]+: \S+: signal: killed$/m;

function numberIn(file: string, pattern: RegExp): number {
  try {
    return Number(pattern.exec(readFileSync(file, "utf8"))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

/** The limit counts all of the user's threads. The whole machine's are at least as many. */
function tasksNeeded({ tasks }: Needs): number {
  return process.getuid?.() === 0 ? 0 : numberIn("/proc/loadavg", /\/(\d+)/) + tasks + TASKS_TO_SPARE;
}

const RULES: Readonly<Record<string, LimitRule>> = {
  "address-space": { name: "address space", option: "v", show: formatSize, need: () => AMPLE_ADDRESS_SPACE },
  data: { name: "data", option: "d", show: formatSize, need: () => AMPLE_ADDRESS_SPACE },
  processes: { name: "processes", option: "u", need: tasksNeeded },
  "open-files": { name: "open files", option: "n", need: ({ mayFork }) => (mayFork ? 256 : 64) },
  "file-size": { name: "file size", option: "f", show: formatSize, need: ({ scratchBytes }) => scratchBytes },
  signals: { name: "pending signals", option: "i", need: () => 64 },
  cpu: { name: "CPU time", option: "t", show: (value) => `${value} s`, need: ({ cpuMs }) => cpuMs / 1000 },
  stack: { name: "stack size", option: "s", show: formatSize, need: ({ memoryBytes }) => memoryBytes },
};

export function wasKilled({ signal, stoppedFor }: RunReport): boolean {
  return !stoppedFor && KILLS.includes(signal);
}

/** Whether a compiler's driver reports that one of its child processes was killed. */
export function hasLostHelper({ stderr }: RunReport): boolean {
  return KILLED_HELPER.test(stderr.toString());
}

export function countOutOfMemoryKills(): number {
  return numberIn("/proc/vmstat", /^oom_kill (\d+)/m);
}

/** Whether it printed what runtimes and compilers do when they are refused memory, a thread or a file. */
export function complainsOfResources({ stderr, stdout }: RunReport): boolean {
  // The JVM says on stdout why it cannot start.
  return (
    COMPLAINT.test(stderr.toString()) ||
    /^Error occurred during init|^# There is insufficient memory/m.test(readRange(stdout, 0, 200).toString())
  );
}

/** Each hard limit below what a run may need, as in "data to 2 GiB (ulimit -Hd)". `fits` can rule a limit out. */
export function limitsBelow(
  needs: Needs,
  hardLimits: Capabilities["hardLimits"],
  fits: Readonly<Record<string, boolean>>,
): string[] {
  return Object.entries(RULES).flatMap(([key, { name, option, show = String, need }]) =>
    key in hardLimits && (fits[key] ?? true) && hardLimits[key] < need(needs)
      ? `${name} to ${show(hardLimits[key])} (ulimit -H${option})`
      : [],
  );
}

function tightLimits(
  request: RunRequest,
  report: RunReport,
  hardLimits: Capabilities["hardLimits"],
): string[] {
  const { signal, stoppedFor } = report;
  const { SIGSEGV, SIGBUS, SIGKILL, SIGXCPU } = constants.signals;
  const fits: Readonly<Record<string, boolean>> = {
    cpu:
      !stoppedFor && (signal === SIGKILL || signal === SIGXCPU || (request.mayFork && hasLostHelper(report))),
    // Rust turns the overflow into an abort, and a compiler's driver reports its helper's.
    stack:
      signal === SIGSEGV ||
      signal === SIGBUS ||
      /overflowed its stack|stack overflow|Segmentation fault/i.test(report.stderr.toString()),
  };
  return limitsBelow(request, hardLimits, fits);
}

/** gVisor and macOS cap the stack for everybody, so only a crash with about that much in use is put down to it. */
function hasFilledStack(request: RunRequest, { signal, memoryBytes }: RunReport, ceiling: number): boolean {
  const { SIGSEGV, SIGBUS, SIGABRT } = constants.signals;
  const hasCrashed = signal === SIGSEGV || signal === SIGBUS || signal === SIGABRT;
  return hasCrashed && ceiling < request.memoryBytes && memoryBytes > ceiling * NEARLY_ALL;
}

/** Completes "perhaps because …". Undefined for a clean run, and on a machine that could not be to blame. */
export function hindranceOf(
  request: RunRequest,
  report: RunReport,
  hardLimits: Capabilities["hardLimits"],
  lackedMemory: boolean,
): string | undefined {
  if (report.exitCode === 0 && report.stderr.length === 0) return undefined;
  if (lackedMemory && wasKilled(report))
    return "the machine ran out of memory; free some, or use fewer --jobs";
  const tight = tightLimits(request, report, hardLimits);
  if (tight.length > 0)
    return `grade was started with a hard limit that holds ${tight.join(" and ")}; lift that`;
  const { "stack-ceiling": ceiling = Number.POSITIVE_INFINITY } = hardLimits;
  if (hasFilledStack(request, report, ceiling))
    return `this system caps the stack at ${formatSize(ceiling)}; unless it recurses for ever, move to an ordinary Linux`;
  if ("overcommit" in hardLimits && complainsOfResources(report))
    return "this machine refuses memory that is merely reserved; set vm.overcommit_memory to 0";
  return undefined;
}

/** The message of a judge error, if the machine may be why a run ended in `failure`. */
export function machinesFault(
  { stoppedFor, hindrance, wallMs, cpuMs }: RunReport,
  failure: string,
): string | undefined {
  if (stoppedFor === "load")
    return `the machine is too busy to tell: in ${formatDuration(wallMs)} it gave ${formatDuration(cpuMs)} of CPU time; judge again when it is quieter`;
  return hindrance && stoppedFor !== "tasks"
    ? `${failure}, perhaps because ${hindrance}, and judge again`
    : undefined;
}
