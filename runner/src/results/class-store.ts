// A class has a folder to itself, results/classes/<name>-<hash of its path>: a record for each submission,
// and class.meta for what no result tells.
import { readdirSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { writeAtomically } from "../host/files.ts";
import { hashOf } from "../host/hash.ts";
import { isFolder } from "../host/paths.ts";
import type { Entry, Skipped, SourceText } from "./gradebook.ts";
import {
  type Judged,
  readSealed,
  removeRecord,
  type Sealed,
  sourceAt,
  textOf,
  writeRecord,
  writeSealed,
} from "./record.ts";
import { PARTIAL, safeName } from "./store.ts";

/** Fields may be added; none may go or change its meaning. */
export interface ClassFile {
  readonly version: 1;
  /** The class as the user named it, from where they stood. */
  readonly path: string;
  /** False while a run lasts, and if it was cut short. */
  readonly finished: boolean;
  readonly contestants: readonly string[];
  readonly skipped: readonly Skipped[];
}

export const CLASS_FILE = "class.meta";

export function classesFolder(workspace: string): string {
  return join(workspace, "results", "classes");
}

export function classFolder(workspace: string, path: string): string {
  const place = hashOf(relative(workspace, resolve(path))).slice(0, 10);
  return join(classesFolder(workspace), `${safeName(basename(resolve(path)))}-${place}`);
}

/** The stems of the results of whole runs in a folder. */
export function stemsIn(folder: string): string[] {
  return (isFolder(folder) ? readdirSync(folder) : [])
    .filter((name) => /-[0-9a-f]{10}\.json$/.test(name))
    .sort()
    .map((name) => join(folder, basename(name, ".json")));
}

export class ClassStore {
  readonly folder: string;
  /** The first thing that kept a file from being written. A verdict that cannot be stored is still a verdict. */
  failure: unknown;

  /** A `partial` run, on only some cases, leaves what a whole run stored as it is. */
  constructor(
    workspace: string,
    private readonly path: string,
    private readonly partial: boolean,
  ) {
    this.folder = classFolder(workspace, path);
  }

  find(submission: string, problem: string | null): Sealed | undefined {
    return readSealed(this.stemOf(submission, problem));
  }

  /** The class may be named from another folder this time, and then the stored path is brought up to date. */
  reuse(submission: string, stored: Sealed): Entry {
    const result = { ...stored.result, submission };
    return this.keep({ ...stored, result }, (stem) => {
      if (submission !== stored.result.submission) writeSealed(stem, { ...stored, result });
    });
  }

  save(judged: Judged): Entry {
    return this.keep({ ...judged, source: textOf(judged.source) }, (stem) => writeRecord(stem, judged));
  }

  describe(about: Omit<ClassFile, "version" | "path">): void {
    const file: ClassFile = { version: 1, path: this.path, ...about };
    if (!this.partial)
      this.tryTo(() => writeAtomically(join(this.folder, CLASS_FILE), `${JSON.stringify(file)}\n`));
  }

  /**
   * Drops the results that are no longer `current`. After a run for `onlyProblem`, those for other problems
   * stay while their `submissions` do, so that a class can be graded one problem at a time.
   */
  prune(current: readonly Entry[], submissions: readonly string[], onlyProblem?: string): void {
    if (this.partial) return;
    const kept = new Set(current.map(({ result }) => this.stemOf(result.submission, result.problem)));
    const seen = new Set([undefined, null, onlyProblem]);
    this.tryTo(() => {
      for (const stem of stemsIn(this.folder).filter((stem) => !kept.has(stem))) {
        const problem = onlyProblem === undefined ? undefined : readSealed(stem)?.result.problem;
        if (problem && !seen.has(problem))
          for (const path of submissions) kept.add(this.stemOf(path, problem));
        seen.add(problem);
        if (!kept.has(stem)) removeRecord(stem);
      }
    });
  }

  private stemOf(submission: string, problem: string | null): string {
    const inner = relative(this.path, submission);
    const name = `${safeName(inner)}-${hashOf(inner, problem).slice(0, 10)}`;
    return join(this.folder, this.partial ? name + PARTIAL : name);
  }

  /** The source stays in memory only if it could not be written. */
  private keep({ result, source }: Sealed, write: (stem: string) => void): Entry {
    const stem = this.stemOf(result.submission, result.problem);
    const unsaved = this.tryTo(() => write(stem)) ? undefined : source;
    return {
      contestant: result.contestant ?? "",
      result,
      source: unsaved ? (): SourceText => unsaved : sourceAt(stem),
    };
  }

  private tryTo(write: () => void): boolean {
    try {
      write();
      return true;
    } catch (error) {
      this.failure ??= error;
      return false;
    }
  }
}
