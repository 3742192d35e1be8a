import { closeSync, openSync, writeFileSync } from "node:fs";
import { detectUtf16, UTF8_BOM } from "../core/encoding.ts";
import type { Scope } from "../core/scope.ts";
import { chunksOf, type Data, readRange } from "./data.ts";
import { deriveFile, factOfFile } from "./file-facts.ts";
import { temporaryPath } from "./temporary.ts";

export interface CleanData {
  readonly data: Data;
  /** What had to be converted, such as "CRLF line ends". */
  readonly converted?: string;
}

/** Enough to tell the encoding by. */
const START_BYTES = 16;
const [LF, CR] = [0x0a, 0x0d];

/** It looks at all of the data, since the first line alone may run to megabytes. */
function holdsByte(data: Data, byte: number): boolean {
  if (Buffer.isBuffer(data)) return data.includes(byte);
  for (const chunk of chunksOf(data)) if (chunk.includes(byte)) return true;
  return false;
}

/** Empty if there is none. */
function describeDirt(data: Data): string {
  const start = readRange(data, 0, START_BYTES);
  if (detectUtf16(start)) return "UTF-16";
  const hasMark = start[0] === UTF8_BOM[0] && start.subarray(0, 3).equals(UTF8_BOM);
  if (!(hasMark || holdsByte(data, CR)) || holdsByte(data, 0)) return "";
  return hasMark ? "a byte-order mark" : "CRLF line ends";
}

/** With no byte-order mark, and as UTF-8 if it was UTF-16. */
function* decodedChunks(data: Data): Generator<Buffer> {
  const start = readRange(data, 0, START_BYTES);
  const utf16 = detectUtf16(start);
  const decoder = utf16 && new TextDecoder(utf16);
  let skip = start.subarray(0, 3).equals(UTF8_BOM) ? 3 : 0;
  for (const chunk of chunksOf(data)) {
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk.subarray(skip);
    skip = 0;
  }
}

/** Does what `withUnixLineEnds` does, in place and several times faster. Returns the new length. */
function convertLineEnds(bytes: Buffer, end: number): number {
  let length = 0;
  for (let at = 0; at < end; at++) {
    const byte = bytes[at];
    // A named constant is a variable once bundled, and would cost this loop a third more.
    if (byte !== 0x0d) bytes[length++] = byte;
    else if (bytes[at + 1] !== LF && !(bytes[at + 1] === CR && bytes[at + 2] === LF)) bytes[length++] = LF;
  }
  return length;
}

function* cleanChunks(data: Data): Generator<Buffer> {
  let held = 0;
  for (const chunk of decodedChunks(data)) {
    const bytes = Buffer.concat([Buffer.alloc(held, CR), chunk]);
    // The LF that claims the last two CRs may come with the next chunk.
    for (held = 0; held < 2 && bytes.at(-1 - held) === CR; ) held++;
    yield bytes.subarray(0, convertLineEnds(bytes, bytes.length - held));
  }
  yield Buffer.alloc(held, LF);
}

function writeClean(data: Data, path: string): void {
  const fd = openSync(path, "w");
  try {
    for (const chunk of cleanChunks(data)) writeFileSync(fd, chunk);
  } finally {
    closeSync(fd);
  }
}

/** Text saved on Windows, as it would have been saved on Linux. Binary data and clean text pass unchanged. */
export function cleanText(data: Data, scope: Scope): CleanData {
  const isHeld = Buffer.isBuffer(data);
  const converted = isHeld ? describeDirt(data) : factOfFile("dirt", data.path, describeDirt);
  if (!converted) return { data };
  if (isHeld) return { data: Buffer.concat([...cleanChunks(data)]), converted };
  const path = temporaryPath(scope);
  deriveFile("text", data.path, path, () => writeClean(data, path));
  return { data: { path }, converted };
}
