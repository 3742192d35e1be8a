import { readdirSync, renameSync } from "node:fs";
import { join, relative } from "node:path";
import { mapConcurrently } from "../core/async.ts";
import { causeOf, ProblemError } from "../core/errors.ts";
import { inNaturalOrder } from "../core/text.ts";
import { remove, uniqueSuffix, writeAtomically } from "../host/files.ts";
import { hashData } from "../host/hash.ts";
import { displayPath, isFile, isFolder, statOf } from "../host/paths.ts";
import { blaming, requireValid } from "../judge/blame.ts";
import type { Jury } from "../judge/jury.ts";
import { GENERATED, generatedPath } from "../problem/formats/native.ts";
import type { PlannedCase } from "../problem/problem.ts";
import { isOwn, requireOwn } from "./ownership.ts";
import { checkStoredCase, findDuplicates, type InputHash, keptCases } from "./stored-cases.ts";

export interface GenerateOptions {
  /** Only find out what would change. */
  readonly check?: boolean;
  readonly seed?: string;
  onProgress?(done: number, total: number, name: string): void;
}

/** File names are relative to the problem's folder. */
export interface Generation {
  readonly generated: number;
  /** How many other cases were checked. */
  readonly kept: number;
  readonly changed: readonly string[];
  readonly removed: readonly string[];
  readonly duplicates: readonly string[];
  /** Generators that gave two different inputs for one seed. */
  readonly unrepeatable: readonly string[];
}

/** Where new files gather until all of them are made. */
class Draft {
  readonly made = new Set<string>();
  readonly changed: string[] = [];
  private readonly target: string;
  private readonly folder: string;

  constructor(
    problemFolder: string,
    private readonly writes: boolean,
  ) {
    this.target = join(problemFolder, GENERATED);
    this.folder = join(problemFolder, `.${GENERATED}-${uniqueSuffix()}`);
    process.once("exit", this.discard);
  }

  add(path: string, content: Buffer): void {
    this.made.add(path);
    if (!isFile(path) || hashData({ path }) !== hashData(content)) this.changed.push(path);
    try {
      if (this.writes) writeAtomically(join(this.folder, relative(this.target, path)), content);
    } catch (error) {
      throw new ProblemError(`cannot write to ${displayPath(this.target)}: ${causeOf(error)}`);
    }
  }

  stale(): string[] {
    const names = isFolder(this.target)
      ? readdirSync(this.target, { recursive: true, encoding: "utf8" })
      : [];
    return names
      .map((name) => join(this.target, name))
      .filter((path) => !isFolder(path) && !this.made.has(path));
  }

  commit(): void {
    const old = `${this.folder}-old`;
    if (statOf(this.target)) renameSync(this.target, old);
    if (this.made.size > 0) renameSync(this.folder, this.target);
    remove(old);
  }

  readonly discard = (): void => {
    process.off("exit", this.discard);
    remove(this.folder);
  };
}

/**
 * Makes, validates and answers every planned case, and checks the others. `generated/` is replaced
 * only once all of that has succeeded.
 */
export async function generate(jury: Jury, options: GenerateOptions = {}): Promise<Generation> {
  const { problem } = jury;
  const { folder, authoring } = problem;
  if (!authoring)
    throw new ProblemError(`${displayPath(folder)} has no grade.yaml, so there is nothing to generate`);
  const { check = false, seed = authoring.seed } = options;
  const draft = new Draft(folder, !check && isOwn(jury));
  const [tried, unrepeatable] = [new Set<string>(), new Set<string>()];

  const make = (planned: PlannedCase): Promise<InputHash> =>
    blaming(`case ${planned.group}/${planned.name} (seed ${seed})`, async () => {
      const isFirstUse = !tried.has(planned.generator);
      tried.add(planned.generator);
      const input = await jury.generate(planned, seed);
      if (isFirstUse && !input.equals(await jury.generate(planned, seed)))
        unrepeatable.add(displayPath(planned.generator));
      await requireValid(jury, input, planned.group);
      draft.add(generatedPath(folder, planned, "ans"), await jury.solve(input));
      draft.add(generatedPath(folder, planned, "in"), input);
      return [`${planned.group}/${planned.name}`, hashData(input)];
    });

  const kept = keptCases(problem);
  const steps = [
    ...kept.map((stored) => () => checkStoredCase(jury, stored)),
    ...authoring.plan.map((planned) => () => make(planned)),
  ];
  let done = 0;
  try {
    const inputs = await mapConcurrently(steps, jury.machine.sandbox.jobs, async (step) => {
      const input = await step();
      options.onProgress?.(++done, steps.length, input[0]);
      return input;
    });
    const [changed, removed] = [draft.changed, draft.stale()].map((paths) =>
      inNaturalOrder(paths.map((path) => relative(folder, path))),
    );
    if (!check && changed.length + removed.length > 0) {
      requireOwn(jury);
      draft.commit();
    }
    return {
      generated: authoring.plan.length,
      kept: kept.length,
      changed,
      removed,
      duplicates: findDuplicates(inputs),
      unrepeatable: inNaturalOrder([...unrepeatable]).map(
        (name) => `the generator ${name} gave two different inputs for one seed`,
      ),
    };
  } finally {
    draft.discard();
  }
}
