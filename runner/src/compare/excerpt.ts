import type { Excerpt } from "../core/result.ts";
import { printable } from "../core/text.ts";
import { type Data, readRange, sizeOf } from "../host/data.ts";
import { NEWLINE } from "./bytes.ts";
import { type Position, seek } from "./lines.ts";

const WINDOW_BYTES = 4096;
const LINE_BYTES = 120;
/** How much of a long line is kept before the place of interest. */
const LEAD_BYTES = 12;
const START: Position = { offset: 0, line: 1, lineStart: 0 };

function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

function splitLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline < 0 ? bytes.length : newline;
    lines.push(bytes.subarray(start, end));
    start = end + 1;
  }
  return lines;
}

function showLine(line: Buffer): string {
  let end = Math.min(line.length, LINE_BYTES);
  for (let step = 0; step < 3 && end < line.length && isContinuation(line[end]); step++) end--;
  return printable(line.subarray(0, end)) + (end < line.length ? "…" : "");
}

/** The lines around `position`. Far into a long line, that line is shown from just before the position. */
export function excerptAt(data: Data, position: Position, before: number, after: number): Excerpt {
  const skipsStart = position.offset - position.lineStart > 2 * LEAD_BYTES;
  const start = skipsStart ? position.offset - LEAD_BYTES : position.lineStart;
  const window = readRange(data, start, WINDOW_BYTES);
  let ragged = 0;
  while (skipsStart && ragged < 3 && isContinuation(window[ragged])) ragged++;
  const following = splitLines(window.subarray(ragged));
  const shown = following.slice(0, after + 1).map(showLine);
  if (skipsStart) shown[0] = `…${shown[0]}`;

  const earlierStart = Math.max(0, position.lineStart - WINDOW_BYTES);
  const earlier = splitLines(readRange(data, earlierStart, position.lineStart - earlierStart));
  const whole = position.line === 1 ? [] : earlier.slice(earlierStart > 0 ? 1 : 0);
  const preceding = whole.slice(Math.max(0, whole.length - before)).map(showLine);
  return {
    firstLine: position.line - preceding.length,
    lines: [...preceding, ...shown],
    focusLine: position.line,
    more: following.length > shown.length || start + window.length < sizeOf(data),
  };
}

export function excerptOfStart(data: Data, lines: number): Excerpt {
  return excerptAt(data, START, 0, lines - 1);
}

/** From the start, if there is no such line. */
export function excerptFromLine(data: Data, line: number, lines: number): Excerpt {
  const start = seek(data, { line });
  return excerptAt(data, start.offset === sizeOf(data) ? START : start, 0, lines - 1);
}
