import { chmodSync } from "node:fs";
import { join } from "node:path";
import { remember } from "../core/async.ts";
import { JudgeError, UsageError } from "../core/errors.ts";
import { COMPILE_LIMITS, type Limits } from "../core/limits.ts";
import { DURATION_HINT, parseDuration, parseSize, SIZE_HINT } from "../core/units.ts";
import { type CacheEntry, findEntry, graderStamp, storeEntry } from "../host/cache.ts";
import { discard } from "../host/data.ts";
import { writeAtomically } from "../host/files.ts";
import { hashOf } from "../host/hash.ts";
import { findWorkspace } from "../host/paths.ts";
import type { Language } from "../language/language.ts";
import { loadLanguages } from "../language/registry.ts";
import { findToolchain, type Toolchain } from "../language/toolchain.ts";
import { Sandbox, type SandboxOptions } from "../sandbox/sandbox.ts";
import { ScriptHost } from "../script/script-host.ts";
import { type Compiled, type CompileJob, compile } from "./compile.ts";
import type { CompileFailure } from "./compiler-messages.ts";
import { inspectExecutable } from "./elf.ts";
import { precompileFor, withPrecompiledHeader } from "./precompiled-header.ts";
import { type BuildFacts, Program } from "./program.ts";
import { type Source, sourceOfText, withOwnName } from "./source.ts";
import { withWarmCache } from "./warm-cache.ts";

export interface BuildOptions {
  /** With the language's debug flags, and dynamically linked, as sanitizers need. */
  readonly debug?: boolean;
  readonly signal?: AbortSignal;
}

type Outcome = CacheEntry<BuildFacts> | CompileFailure;

function limitFromEnvironment(
  name: string,
  parse: (text: string) => number | undefined,
  hint: string,
): number | undefined {
  const text = process.env[name];
  if (text && parse(text) === undefined) throw new UsageError(`${name} must be ${hint}, not "${text}"`);
  return parse(text ?? "");
}

function compileLimits(): Limits {
  return {
    timeMs: limitFromEnvironment("GRADE_COMPILE_TIME", parseDuration, DURATION_HINT) ?? COMPILE_LIMITS.timeMs,
    memoryBytes:
      limitFromEnvironment("GRADE_COMPILE_MEMORY", parseSize, SIZE_HINT) ?? COMPILE_LIMITS.memoryBytes,
    outputBytes:
      limitFromEnvironment("GRADE_COMPILE_FILES", parseSize, SIZE_HINT) ?? COMPILE_LIMITS.outputBytes,
  };
}

/** A failure that names no line of the source could be the precompiled header's, so it is tried without. */
async function compileQuickly(job: CompileJob): Promise<Compiled | CompileFailure> {
  const quickJob = withPrecompiledHeader(job);
  const outcome = await compile(quickJob ?? job);
  if (!quickJob) await precompileFor(job);
  return quickJob && !outcome.ok && !outcome.output.includes(`${job.source.entry}:`) ? compile(job) : outcome;
}

function writeBuild(folder: string, { files, note }: Compiled, language: Language): BuildFacts {
  for (const [name, data] of files) {
    writeAtomically(join(folder, name), data);
    chmodSync(join(folder, name), 0o755);
  }
  const executable = files.get(language.run[0].replace("{dir}/", ""));
  return { note, executable: executable && inspectExecutable(executable) };
}

/** This machine's means of running things: its sandbox, its languages, its build cache, its script threads. */
export class Machine {
  readonly scripts: ScriptHost;
  private readonly toolchains = new Map<Language, Promise<Toolchain>>();
  /** Builds in progress, and failures. Failures are never cached on disk: a timeout may not recur. */
  private readonly builds = new Map<string, Promise<Outcome>>();
  private readonly limits = compileLimits();

  private constructor(
    readonly workspace: string,
    readonly sandbox: Sandbox,
    readonly languages: readonly Language[],
  ) {
    this.scripts = new ScriptHost(sandbox.jobs);
  }

  /** Starts no process until something must run. The caller closes it. */
  static async open(options: SandboxOptions & { readonly workspace?: string } = {}): Promise<Machine> {
    const workspace = options.workspace ?? findWorkspace();
    const machine = new Machine(workspace, new Sandbox(options), await loadLanguages(workspace));
    machine.sandbox.hide(workspace);
    return machine;
  }

  toolchain(language: Language): Promise<Toolchain> {
    return remember(this.toolchains, language, () => findToolchain(language));
  }

  /** Changes with anything that could change the built program. */
  async buildKey({ language, entry, files }: Source, debug = false): Promise<string> {
    const { identity, flags } = await this.toolchain(language);
    return hashOf(graderStamp(), language, identity, flags, debug, entry, files);
  }

  /** Identical sources compile once. Throws a `JudgeError` if the toolchain is missing. */
  async build(
    source: Source,
    { debug = false, signal }: BuildOptions = {},
  ): Promise<Program | CompileFailure> {
    if (source.refusal) return { ok: false, message: source.refusal, output: "" };
    const { language } = source;
    const toolchain = await this.toolchain(language);
    const key = `program-${await this.buildKey(source, debug)}`;
    const flags = [...language.flags, ...(debug ? (language.debugFlags ?? []) : toolchain.flags)];
    const job = { sandbox: this.sandbox, source, toolchain, flags, limits: this.limits, signal };
    const outcome = findEntry<BuildFacts>(key) ?? (await this.buildOnce(key, job));
    if ("folder" in outcome)
      return new Program(this.sandbox, source, toolchain, outcome.folder, outcome.facts);
    if (!outcome.output.includes(source.entry) && !debug) await this.requireWorking(source, outcome);
    return {
      ok: false,
      message: withOwnName(outcome.message, source),
      output: withOwnName(outcome.output, source),
    };
  }

  /** For a process that lives long: a compiler that was stopped once may finish the next time. */
  forgetFailedBuilds(): void {
    this.builds.clear();
  }

  close(): Promise<void> {
    this.scripts.close();
    return this.sandbox.close();
  }

  /** Errors that point at no line of the source may be the toolchain's. A known good program tells. */
  private async requireWorking({ language, entry, files }: Source, failure: CompileFailure): Promise<void> {
    const { echo, name, install } = language;
    if (!echo || !failure.output) return;
    if (files[entry] !== echo) await this.build(sourceOfText("self-test", language, echo));
    else
      throw new JudgeError(`the ${name} toolchain cannot build any program (${failure.message}); ${install}`);
  }

  private async buildOnce(key: string, job: CompileJob): Promise<Outcome> {
    let outcome: Outcome | undefined;
    try {
      outcome = await remember(this.builds, key, () => this.compileIntoCache(key, job));
      return outcome;
    } catch (error) {
      // The build that we joined was cancelled by whoever started it.
      if (!(error instanceof Error) || error.name !== "AbortError" || job.signal?.aborted) throw error;
    } finally {
      if (!outcome || "folder" in outcome) this.builds.delete(key);
    }
    return this.buildOnce(key, job);
  }

  private async compileIntoCache(key: string, job: CompileJob): Promise<Outcome> {
    const compiled = await compileQuickly(await withWarmCache(job));
    if (!compiled.ok) return compiled;
    try {
      return await storeEntry(key, (folder) => writeBuild(folder, compiled, job.source.language));
    } finally {
      discard(...compiled.files.values());
    }
  }
}
