// Reads results/ back for a report. What is damaged or not ours is left out, with a warning.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { displayPath, isFolder } from "../host/paths.ts";
import { CLASS_FILE, classesFolder, stemsIn } from "./class-store.ts";
import { type Entry, type Gradebook, gradebookOf, gradebookOfFiles } from "./gradebook.ts";
import { readJson, readSealed, sourceAt } from "./record.ts";
import { isClassFile, isResult } from "./schema.ts";

type Warn = (message: string) => void;

function foldersIn(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder).sort() : [];
  return names.map((name) => join(folder, name)).filter(isFolder);
}

function entriesIn(folder: string, warn: Warn): Entry[] {
  return stemsIn(folder).flatMap((stem) => {
    const result = readSealed(stem)?.result;
    if (isResult(result)) return { contestant: result.contestant ?? "", result, source: sourceAt(stem) };
    warn(`${displayPath(stem)}.json is left out: it is damaged, or not a result of grade's; judge it again`);
    return [];
  });
}

export function loadClass(folder: string, warn: Warn): Gradebook {
  const about = readJson(join(folder, CLASS_FILE));
  const entries = entriesIn(folder, warn);
  if (isClassFile(about)) {
    if (!about.finished)
      warn(
        `the last run on ${about.path} did not finish, so results are missing or out of date; grade it again`,
      );
    return gradebookOf({ ...about, title: about.path, entries });
  }
  if (entries.length > 0)
    warn(
      `${displayPath(join(folder, CLASS_FILE))} is damaged, so students may be missing; grade the class again`,
    );
  return gradebookOf({ title: basename(folder), contestants: [], entries, skipped: [] });
}

/** Each class, then the files that were judged by themselves. */
export function loadAll(workspace: string, warn: Warn): Gradebook[] {
  const files = foldersIn(join(workspace, "results")).flatMap((folder) => entriesIn(folder, warn));
  return [
    ...foldersIn(classesFolder(workspace)).map((folder) => loadClass(folder, warn)),
    gradebookOfFiles(files),
  ];
}
