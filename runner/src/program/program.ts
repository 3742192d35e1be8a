import { remember } from "../core/async.ts";
import { type Limits, MAX_SCRATCH_FILES, MAX_THREADS, OVERTIME_FACTOR, wallLimitMs } from "../core/limits.ts";
import { MiB } from "../core/units.ts";
import { type Data, NO_DATA } from "../host/data.ts";
import { findJavaEntry } from "../language/java.ts";
import type { Toolchain } from "../language/toolchain.ts";
import type { RunReport, RunRequest } from "../sandbox/run.ts";
import type { RunOptions, Sandbox } from "../sandbox/sandbox.ts";
import type { ExecutableFacts } from "./elf.ts";
import type { Source } from "./source.ts";
import { environmentOf, fillCommand, machineValues } from "./template.ts";

/** What a build leaves in the cache beside its files. */
export interface BuildFacts {
  readonly note?: string;
  readonly executable?: ExecutableFacts;
}

export interface Invocation {
  readonly limits: Limits;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: Data;
  /** Put in its working folder first. */
  readonly files?: ReadonlyMap<string, Data>;
  /** The file that it may write in place of stdout. */
  readonly outputFile?: string;
}

const NO_FILES: ReadonlyMap<string, Data> = new Map();
/** stderr is never judged, so only the time limit ends a flood of it. */
const UNLIMITED = 2 ** 50;

/** A built source, ready to run in the sandbox. */
export class Program {
  readonly ok = true;
  private readonly commands = new Map<number, Pick<RunRequest, "argv" | "env">>();
  private readonly reads: readonly string[];

  constructor(
    private readonly sandbox: Sandbox,
    readonly source: Source,
    readonly toolchain: Toolchain,
    readonly folder: string,
    readonly facts: BuildFacts,
  ) {
    this.reads = facts.executable?.isStatic ? [folder] : [folder, ...toolchain.reads];
  }

  /** The memory limit with the language's allowance. */
  memoryLimitBytes(limits: Limits): number {
    return limits.memoryBytes + (this.source.language.memoryAllowanceBytes ?? 0);
  }

  request({ limits, args, env, stdin = NO_DATA, files = NO_FILES, outputFile }: Invocation): RunRequest {
    const command = remember(this.commands, limits.memoryBytes, () => this.commandFor(limits));
    return {
      argv: args ? [...command.argv, ...args] : command.argv,
      env: env ? { ...command.env, ...env } : command.env,
      readable: this.sandbox.expose(this.reads),
      stdin,
      files,
      outputFile,
      mayFork: false,
      cpuMs: limits.timeMs * OVERTIME_FACTOR,
      wallMs: wallLimitMs(limits),
      memoryBytes: this.memoryLimitBytes(limits),
      outputBytes: limits.outputBytes,
      stderrBytes: UNLIMITED,
      scratchBytes: limits.outputBytes + MiB,
      scratchFiles: MAX_SCRATCH_FILES,
      tasks: MAX_THREADS,
    };
  }

  run(invocation: Invocation, options?: RunOptions): Promise<RunReport> {
    return this.sandbox.run(this.request(invocation), options);
  }

  private commandFor(limits: Limits): Pick<RunRequest, "argv" | "env"> {
    const { language, entry, files } = this.source;
    const values = {
      ...machineValues(this.toolchain.tool, limits.memoryBytes),
      flags: language.flags,
      dir: this.folder,
      source: entry,
      class: language.run.includes("{class}") ? findJavaEntry(files[entry]).mainClass : "",
    };
    return { argv: fillCommand(language.run, values), env: environmentOf(language, values) };
  }
}
