// Lines are counted only once there is a difference to show, which keeps the count out of every comparison.
import { chunksOf, type Data } from "../host/data.ts";
import { NEWLINE } from "./bytes.ts";

/** A place in some data. `line` counts from 1, the offsets from 0. */
export interface Position {
  readonly offset: number;
  readonly line: number;
  readonly lineStart: number;
}

/** The position at `offset`, at the start of `line`, or at the end: whichever comes first. */
export function seek(data: Data, goal: { readonly offset?: number; readonly line?: number }): Position {
  const { offset: lastOffset = Infinity, line: lastLine = Infinity } = goal;
  let [offset, line, lineStart] = [0, 1, 0];
  for (const chunk of chunksOf(data)) {
    const length = Math.min(chunk.length, lastOffset - offset);
    const { passed, newlines } = passLines(chunk, length, lastLine - line);
    if (newlines > 0) lineStart = offset + chunk.lastIndexOf(NEWLINE, passed - 1) + 1;
    offset += passed;
    line += newlines;
    if (passed < chunk.length) break;
  }
  return { offset, line, lineStart };
}

function passLines(chunk: Buffer, length: number, most: number): { passed: number; newlines: number } {
  let passed = 0;
  let newlines = 0;
  while (passed < length && newlines < most) if (chunk[passed++] === NEWLINE) newlines++;
  return { passed, newlines };
}
