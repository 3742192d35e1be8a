// Each shortcut takes both streams past what is sure to match, within the chunks in hand. It decides nothing:
// at the least doubt it stops, at a place that its comparer would have reached a byte at a time.
import type { ByteStream } from "./byte-stream.ts";
import { isBlank, isReturn, isSpace, lowerCase, NEWLINE } from "./bytes.ts";
import type { LineRules, TokenRules } from "./rules.ts";
import { isSurelyWithin, RoughNumber } from "./tolerance.ts";

/** So few bytes are compared sooner in a loop than by a call to native code. */
const FEW_BYTES = 64;

/** How many bytes are the same from here on. */
function sharedLength(answer: ByteStream, output: ByteStream): number {
  const { chunk: wanted, index: i } = answer;
  const { chunk: found, index: j } = output;
  const most = Math.min(wanted.length - i, found.length - j);
  let shared = 0;
  while (shared < most && shared < FEW_BYTES && wanted[i + shared] === found[j + shared]) shared++;
  if (shared < FEW_BYTES) return shared;
  for (let step = most - shared; step >= FEW_BYTES && shared < most; step >>= 1) {
    const end = Math.min(most, shared + step);
    if (wanted.compare(found, j + shared, j + end, i + shared, i + end) === 0) shared = end;
  }
  while (shared < most && wanted[i + shared] === found[j + shared]) shared++;
  return shared;
}

export function skipSharedBytes(answer: ByteStream, output: ByteStream): void {
  const shared = sharedLength(answer, output);
  answer.moveTo(answer.index + shared);
  output.moveTo(output.index + shared);
}

/** The start of the next line, or -1 unless only what is forgiven stands before it. */
function nextLine(bytes: Buffer, start: number, exactBlanks: boolean): number {
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === NEWLINE) return at + 1;
    if (!(exactBlanks ? isReturn(byte) : isBlank(byte))) break;
  }
  return -1;
}

export function skipMatchingLines(answer: ByteStream, output: ByteStream, rules: LineRules): void {
  const { exactBlanks = false } = rules;
  const wanted = answer.chunk;
  const found = output.chunk;
  const shared = sharedLength(answer, output);
  let i = answer.index + shared;
  let j = output.index + shared;
  for (;;) {
    const nextWanted = nextLine(wanted, i, exactBlanks);
    const nextFound = nextLine(found, j, exactBlanks);
    if (nextWanted < 0 || nextFound < 0) break;
    i = nextWanted;
    j = nextFound;
    for (; i < wanted.length && j < found.length && wanted[i] === found[j]; i++) j++;
  }
  answer.moveTo(i);
  output.moveTo(j);
}

/** A place in a chunk, and what was last read there. */
class ChunkCursor {
  readonly number = new RoughNumber();

  constructor(
    readonly bytes: Buffer,
    public index: number,
  ) {}

  /** Returns how many newlines it passed. */
  skipGap(): number {
    const { bytes } = this;
    let newlines = 0;
    let at = this.index;
    for (; at < bytes.length && isSpace(bytes[at]); at++) if (bytes[at] === NEWLINE) newlines++;
    this.index = at;
    return newlines;
  }

  /** A token that reaches the end of the chunk may go on in the next. */
  endsToken(index: number): boolean {
    return index < this.bytes.length && isSpace(this.bytes[index]);
  }
}

function skipMatchingGaps(
  wanted: ChunkCursor,
  found: ChunkCursor,
  { byLine, skipsBlankLines, exactSpacing }: TokenRules,
): boolean {
  const wantedStart = wanted.index;
  const foundStart = found.index;
  const wantedLines = wanted.skipGap();
  const foundLines = found.skipGap();
  if (wanted.index === wanted.bytes.length || found.index === found.bytes.length) return false;
  if (exactSpacing) {
    const length = wanted.index - wantedStart;
    let same = 0;
    while (same < length && wanted.bytes[wantedStart + same] === found.bytes[foundStart + same]) same++;
    return same === length && found.index - foundStart === length;
  }
  if (!byLine) return true;
  return skipsBlankLines ? wantedLines > 0 === foundLines > 0 : wantedLines === foundLines;
}

function skipEqualTokens(wanted: ChunkCursor, found: ChunkCursor, { ignoreCase }: TokenRules): boolean {
  const { bytes: one } = wanted;
  const { bytes: other } = found;
  let i = wanted.index;
  let j = found.index;
  for (; i < one.length && j < other.length && !isSpace(one[i]); i++, j++) {
    if (one[i] !== other[j] && !(ignoreCase && lowerCase(one[i]) === lowerCase(other[j]))) return false;
  }
  return skipTokensEndingAt(wanted, i, found, j);
}

function skipCloseNumbers(wanted: ChunkCursor, found: ChunkCursor, { tolerance }: TokenRules): boolean {
  if (!tolerance) return false;
  wanted.number.read(wanted.bytes, wanted.index);
  found.number.read(found.bytes, found.index);
  return (
    isSurelyWithin(wanted.number, found.number, tolerance) &&
    skipTokensEndingAt(wanted, wanted.number.end, found, found.number.end)
  );
}

function skipTokensEndingAt(
  wanted: ChunkCursor,
  wantedEnd: number,
  found: ChunkCursor,
  foundEnd: number,
): boolean {
  if (!wanted.endsToken(wantedEnd) || !found.endsToken(foundEnd)) return false;
  wanted.index = wantedEnd;
  found.index = foundEnd;
  return true;
}

/** As `sharedLength`, up to the end of the last token that is shared whole. */
function sharedTokensLength(answer: ByteStream, output: ByteStream): number {
  const { chunk, index } = answer;
  let end = index + sharedLength(answer, output) - 1;
  while (end > index && !(isSpace(chunk[end]) && !isSpace(chunk[end - 1]))) end--;
  return Math.max(0, end - index);
}

export function skipMatchingTokens(answer: ByteStream, output: ByteStream, rules: TokenRules): void {
  const shared = sharedTokensLength(answer, output);
  const wanted = new ChunkCursor(answer.chunk, answer.index + shared);
  const found = new ChunkCursor(output.chunk, output.index + shared);
  let i: number;
  let j: number;
  do {
    i = wanted.index;
    j = found.index;
  } while (
    skipMatchingGaps(wanted, found, rules) &&
    (skipCloseNumbers(wanted, found, rules) || skipEqualTokens(wanted, found, rules))
  );
  answer.moveTo(i);
  output.moveTo(j);
}
