import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { InvalidInput } from "../api/input-reader.ts";
import { causeOf, UsageError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { type Data, loadData, readAll } from "../host/data.ts";
import { temporaryPath } from "../host/files.ts";
import { statOf } from "../host/paths.ts";
import { cleanText } from "../host/text-data.ts";
import type { Jury } from "../judge/jury.ts";
import { note } from "../report/console.ts";

export const STDIN = "-";

export function nameOfInput(path: string): string {
  return path === STDIN ? "stdin" : printable(path);
}

/** A file named on the command line. stdin and pipes, which can be read only once, are copied first. */
export async function readInput(path: string): Promise<Data> {
  try {
    if (path !== STDIN && statOf(path)?.isFIFO() !== true && path !== "/dev/stdin") return loadData(path);
    if (path === STDIN && process.stdin.isTTY) note("Reading stdin; end it with Ctrl-D.");
    const copy = temporaryPath();
    await pipeline(
      path === STDIN || path === "/dev/stdin" ? process.stdin : createReadStream(path),
      createWriteStream(copy),
    );
    return loadData(copy);
  } catch (error) {
    throw new UsageError(`cannot read ${nameOfInput(path)}: ${causeOf(error)}`);
  }
}

/** Like `readInput`, with Windows text converted. */
export async function readText(path: string): Promise<Data> {
  return cleanText(await readInput(path)).data;
}

/** An input that the oracle refuses is the caller's fault, and is reported under the file's name. */
export async function solveInput(jury: Jury, input: Data, path: string): Promise<Buffer> {
  try {
    return await jury.solve(readAll(input));
  } catch (error) {
    throw error instanceof InvalidInput ? new UsageError(`${nameOfInput(path)}: ${error.message}`) : error;
  }
}
