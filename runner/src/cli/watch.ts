import { watch as watchFolder } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError } from "../core/errors.ts";
import { isFailure } from "../core/result.ts";
import { isFile, realPath } from "../host/paths.ts";
import { clearScreen, complain, note } from "../report/console.ts";
import { describeError, type ExitCode } from "./exit.ts";
import { type JudgeFlags, judgeFile } from "./judge-file.ts";
import type { Session } from "./session.ts";

/** One save is several events. */
const SETTLE_MS = 50;

/** Folders are watched, not files: an editor that saves by renaming replaces the file. */
function onChange(paths: readonly string[], listener: () => void): () => void {
  const watchers = [...new Set(paths.map((path) => dirname(path)))].map((folder) =>
    watchFolder(folder, (_, name) => paths.includes(join(folder, name ?? "")) && listener()),
  );
  return () => {
    for (const watcher of watchers) watcher.close();
  };
}

/** The file and the headers that it includes. */
function filesOf(session: Session, path: string): string[] {
  try {
    const { files, entry } = session.readSubmission(path).source;
    const headers = Object.keys(files).filter((name) => name !== entry);
    return [basename(path), ...headers].map((name) => realPath(join(dirname(path), name)));
  } catch {
    return [realPath(path)];
  }
}

/** Judges a file on every save, until interrupted. */
export async function watch(
  session: Session,
  [path, another]: readonly string[],
  flags: JudgeFlags,
): Promise<ExitCode> {
  if (another !== undefined || !isFile(path)) throw new UsageError("--watch takes one source file");
  let lastFailure: string | undefined;
  for (;;) {
    const controller = new AbortController();
    const { signal } = controller;
    const saved = new Promise((resolve) => signal.addEventListener("abort", resolve));
    const stopWatching = onChange(filesOf(session, path), () => controller.abort());
    clearScreen();
    session.machine.forgetFailedBuilds();
    try {
      const { cases, verdict } = await judgeFile(session, path, flags, {
        isAlone: true,
        first: lastFailure,
        signal,
        onCase({ name, verdict, message }) {
          if (name === lastFailure && verdict !== "SKIP")
            note(`${name}, which failed last time: ${verdict} ${message}`);
        },
      });
      if (verdict !== "CE") lastFailure = cases.find((result) => isFailure(result.verdict))?.name;
    } catch (error) {
      if (!signal.aborted) complain(describeError(error).message);
    }
    if (!signal.aborted) note("Watching for changes; Ctrl-C stops.");
    await saved;
    stopWatching();
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  }
}
