// Far into a line, "number 618" is easier to find than "column 2361".

import type { WordDifference } from "../core/result.ts";
import { clip, printable } from "../core/text.ts";
import { type Data, readRange, SMALL_DATA_BYTES } from "../host/data.ts";
import { isSpace } from "./bytes.ts";
import type { Position } from "./lines.ts";

/** Up to here, the line itself is quoted from its start. */
const NEAR_BYTES = 24;
const MAX_WORD_BYTES = 40;
const SPACE = 0x20;

function countWords(data: Data, start: number, end: number): number {
  let [count, previous] = [0, SPACE];
  for (let at = start; at < end; at += SMALL_DATA_BYTES) {
    const bytes = readRange(data, at, Math.min(SMALL_DATA_BYTES, end - at));
    for (let index = 0; index < bytes.length; index++) {
      if (bytes[index] > SPACE && previous <= SPACE) count++;
      previous = bytes[index];
    }
  }
  return count;
}

/** The line's next words, from the start of the one that `position` is in or has just left. */
function wordsAt(data: Data, { offset, lineStart }: Position): { start: number; words: Buffer[] } {
  const before = readRange(data, Math.max(lineStart, offset - 2 * MAX_WORD_BYTES), 2 * MAX_WORD_BYTES);
  const lead = before.subarray(0, offset - lineStart);
  const start = offset - (lead.length - 1 - lead.findLastIndex((byte) => byte <= SPACE));
  const [rest] = readRange(data, start, 4 * MAX_WORD_BYTES)
    .toString("latin1")
    .split("\n");
  return { start, words: (rest.match(/[^\0- ]+/g) ?? []).map((word) => Buffer.from(word, "latin1")) };
}

/** The tokens that start at two places. Either may be at the end of its line instead. */
export function tokensAt(answer: Data, inAnswer: Position, output: Data, inOutput: Position): WordDifference {
  const tokenAt = (data: Data, { offset }: Position): string | null => {
    const bytes = readRange(data, offset, 4 * MAX_WORD_BYTES);
    const end = bytes.findIndex(isSpace);
    return clip(printable(end < 0 ? bytes : bytes.subarray(0, end)), MAX_WORD_BYTES) || null;
  };
  return {
    number: countWords(output, inOutput.lineStart, inOutput.offset) + 1,
    expected: tokenAt(answer, inAnswer),
    found: tokenAt(output, inOutput),
  };
}

/** Undefined where two long tokens are cut to the same text, and where the lines show the difference at a glance. */
export function differingToken(
  answer: Data,
  inAnswer: Position,
  output: Data,
  inOutput: Position,
): WordDifference | undefined {
  const startOfLine = (data: Data, { offset, lineStart }: Position): Buffer =>
    readRange(data, lineStart, Math.min(offset - lineStart, NEAR_BYTES + 1));
  const start = startOfLine(output, inOutput);
  const tokens = tokensAt(answer, inAnswer, output, inOutput);
  const isPlain = !tokens.expected || !tokens.found || start.equals(startOfLine(answer, inAnswer));
  return tokens.expected === tokens.found || (isPlain && start.length <= NEAR_BYTES) ? undefined : tokens;
}

/** Undefined near the start of a line, for long words, and where only the blanks differ. */
export function differingWord(
  answer: Data,
  inAnswer: Position,
  output: Data,
  inOutput: Position,
): WordDifference | undefined {
  if (inOutput.offset - inOutput.lineStart <= NEAR_BYTES) return undefined;
  const [wanted, printed] = [wordsAt(answer, inAnswer), wordsAt(output, inOutput)];
  for (const index of [0, 1]) {
    const words = [wanted.words.at(index), printed.words.at(index)];
    if (words.some((word) => word && word.length > MAX_WORD_BYTES)) return undefined;
    const [expected, found] = words.map((word) => (word ? printable(word) : null));
    if (expected === found) continue;
    return {
      number: countWords(output, inOutput.lineStart, printed.start) + index + 1,
      expected,
      found,
    };
  }
  return undefined;
}
