import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { once, remember } from "../core/async.ts";
import { ProblemError, UsageError } from "../core/errors.ts";
import { inNaturalOrder, printable } from "../core/text.ts";
import { isFolder, PACKAGE_ROOT, statOf } from "../host/paths.ts";
import { loadProblemAt } from "./load.ts";
import type { Problem } from "./problem.ts";

export interface Listing {
  readonly problems: readonly Problem[];
  /** Why each of the others could not be loaded, by id. */
  readonly broken: ReadonlyMap<string, ProblemError>;
}

function problemFolders(root: string): string[] {
  const folder = join(root, "problems");
  const names = isFolder(folder) ? readdirSync(folder).filter((name) => !name.startsWith(".")) : [];
  return inNaturalOrder(names)
    .map((name) => join(folder, name))
    .filter(isFolder);
}

export function answersTo({ id, aliases }: Pick<Problem, "id" | "aliases">, name: string): boolean {
  return [id, ...aliases].some((own) => own.toLowerCase() === name.toLowerCase());
}

/** The problems that have a name: the workspace's, then the shipped ones. */
export class Catalog {
  /** By id. A workspace's problem hides a shipped one of the same id. */
  readonly folders = new Map<string, string>();
  private readonly loaded = new Map<string, Promise<Problem>>();

  constructor(workspace: string) {
    for (const folder of [workspace, PACKAGE_ROOT].flatMap(problemFolders)) {
      remember(this.folders, basename(folder), () => folder);
    }
  }

  /** One broken problem does not keep the others from being used. */
  readonly list: () => Promise<Listing> = once(async () => {
    const listing = { problems: [] as Problem[], broken: new Map<string, ProblemError>() };
    for (const [id, folder] of this.folders) {
      try {
        listing.problems.push(await this.load(folder));
      } catch (error) {
        if (!(error instanceof ProblemError)) throw error;
        listing.broken.set(id, error);
      }
    }
    return listing;
  });

  /** Takes an id, an alias or a path. A name with a slash is always a path. */
  async find(name: string): Promise<Problem> {
    const folder = this.folders.get(name);
    if (folder) return this.load(folder);
    const { problems = [], broken } = name.includes("/") ? ({} as Partial<Listing>) : await this.list();
    const aliased = problems.find((problem) => answersTo(problem, name));
    if (aliased) return aliased;
    if (statOf(name)) return this.load(name);
    // The alias may be that of a problem which could not be read.
    const [trouble] = broken?.values() ?? [];
    const choices = `give one of ${[...this.folders.keys()].join(", ")}, or the path of a problem folder`;
    throw new UsageError(
      `there is no problem "${printable(name)}"; ${choices}${trouble ? ` (${trouble.message})` : ""}`,
    );
  }

  private load(path: string): Promise<Problem> {
    return remember(this.loaded, path, () => loadProblemAt(path));
  }
}
