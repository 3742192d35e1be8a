import { dirname } from "node:path";
import { remember } from "../core/async.ts";
import { UsageError } from "../core/errors.ts";
import type { Submission } from "../judge/judge.ts";
import { Jury } from "../judge/jury.ts";
import { languageNamed } from "../language/registry.ts";
import { Catalog } from "../problem/catalog.ts";
import { type Problem, withLimits } from "../problem/problem.ts";
import { Machine } from "../program/machine.ts";
import { readSource } from "../program/source.ts";
import { warn } from "../report/console.ts";
import type { ProgramOptions } from "./options.ts";

/** What every command works with: the machine, the problems, and the options that shape them. */
export class Session {
  readonly catalog: Catalog;
  private readonly made = new Map<Problem, Jury>();

  constructor(
    readonly machine: Machine,
    readonly options: ProgramOptions,
  ) {
    this.catalog = new Catalog(machine.workspace);
  }

  /** The problem under the limits of the command line. Its loader's warnings are shown once. */
  jury(problem: Problem): Jury {
    return remember(this.made, problem, () => {
      for (const warning of problem.warnings) warn(warning);
      const { timeLimit: timeMs, memoryLimit: memoryBytes } = this.options;
      return new Jury(this.machine, withLimits(problem, { timeMs, memoryBytes }));
    });
  }

  /** The problem that -p names. */
  async namedJury(): Promise<Jury> {
    if (this.options.problem !== undefined) return this.jury(await this.catalog.find(this.options.problem));
    throw new UsageError(
      `say which problem with -p: ${[...this.catalog.folders.keys()].join(", ")}, or a path`,
    );
  }

  /** The problem that -p names, or else all of the workspace's, or else the shipped ones. */
  async juries(): Promise<Jury[]> {
    if (this.options.problem !== undefined) return [await this.namedJury()];
    const all = [...this.catalog.folders];
    const own = all.filter(([, folder]) => dirname(dirname(folder)) === this.machine.workspace);
    const problems = await Promise.all((own.length > 0 ? own : all).map(([id]) => this.catalog.find(id)));
    return problems.map((problem) => this.jury(problem));
  }

  readSubmission(path: string): Submission {
    const { languages, sandbox } = this.machine;
    const chosen = this.options.lang === undefined ? undefined : languageNamed(languages, this.options.lang);
    sandbox.hide(dirname(path));
    return { path, contestant: null, source: readSource(path, languages, chosen) };
  }
}

export async function inSession<T>(
  options: ProgramOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const machine = await Machine.open({ jobs: options.jobs, sandbox: options.sandbox });
  try {
    return await work(new Session(machine, options));
  } finally {
    await machine.close();
  }
}
