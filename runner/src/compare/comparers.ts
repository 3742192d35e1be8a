// Each comparer reads both streams up to their first difference that matters, and says where that is.
import { type ByteStream, END, NEWLINE, type Position } from "./byte-stream.ts";

export interface Tolerance {
  readonly absolute: number;
  /** A share of the answer. Meeting either tolerance is enough. */
  readonly relative: number;
  /** An answer written as an integer must be matched exactly. */
  readonly exactIntegers?: boolean;
}

export interface TokenRules {
  readonly ignoreCase?: boolean;
  /** The white space between the tokens must match too. */
  readonly exactSpacing?: boolean;
  readonly tolerance?: Tolerance;
}

export interface Mismatch {
  readonly answer: Position;
  readonly output: Position;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
const MAX_NUMBER_BYTES = 4096;

const isBlank = (byte: number): boolean => byte === 0x20 || byte === 0x09 || byte === 0x0d;
const isSpace = (byte: number): boolean => byte === 0x20 || (byte >= 0x09 && byte <= 0x0d);
const isInToken = (byte: number): boolean => byte !== END && !isSpace(byte);
const endsLine = (byte: number): boolean => byte === NEWLINE || byte === END;
const lowerCase = (byte: number): number => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte);

function here(answer: ByteStream, output: ByteStream): Mismatch {
  return { answer: answer.position, output: output.position };
}

export function compareExactly(answer: ByteStream, output: ByteStream): Mismatch | undefined {
  while (answer.byte === output.byte) {
    if (answer.byte === END) return undefined;
    answer.advance();
    output.advance();
  }
  return here(answer, output);
}

/** Forgives blanks at line ends, CRLF, a byte-order mark, and blank lines at the end. */
export function compareLines(answer: ByteStream, output: ByteStream): Mismatch | undefined {
  answer.skipByteOrderMark();
  output.skipByteOrderMark();
  for (let mismatch = compareExactly(answer, output); mismatch; mismatch = compareExactly(answer, output)) {
    answer.skipWhile(isBlank);
    output.skipWhile(isBlank);
    if (!endsLine(answer.byte) || !endsLine(output.byte)) return mismatch;
    answer.advance();
    output.advance();
  }
  return undefined;
}

function isWithin(answer: string, output: string, { absolute, relative, exactIntegers }: Tolerance): boolean {
  if (!DECIMAL.test(answer) || !DECIMAL.test(output)) return false;
  if (exactIntegers && !/[.eE]/.test(answer)) return false;
  const [expected, found] = [Number(answer), Number(output)];
  if (!Number.isFinite(expected) || !Number.isFinite(found)) return false;
  // An error of exactly the tolerance passes, although neither number is exact in binary.
  const rounding = Number.EPSILON * Math.abs(expected);
  const allowed = Math.max(absolute, relative * Math.abs(expected));
  return Math.abs(found - expected) <= allowed + Math.min(2 * rounding, allowed / 1024);
}

/** Reads one token from each stream. */
function tokensMatch(answer: ByteStream, output: ByteStream, { ignoreCase, tolerance }: TokenRules): boolean {
  const answerStart = answer.offset;
  const outputStart = output.offset;
  while (
    isInToken(answer.byte) &&
    (ignoreCase ? lowerCase(answer.byte) === lowerCase(output.byte) : answer.byte === output.byte)
  ) {
    answer.advance();
    output.advance();
  }
  if (!isInToken(answer.byte) && !isInToken(output.byte)) return true;
  if (!tolerance) return false;
  answer.skipWhile(isInToken);
  output.skipWhile(isInToken);
  if (Math.max(answer.offset - answerStart, output.offset - outputStart) > MAX_NUMBER_BYTES) return false;
  return isWithin(
    answer.since(answerStart).toString("latin1"),
    output.since(outputStart).toString("latin1"),
    tolerance,
  );
}

export function compareTokens(
  answer: ByteStream,
  output: ByteStream,
  rules: TokenRules,
): Mismatch | undefined {
  answer.skipByteOrderMark();
  output.skipByteOrderMark();
  for (;;) {
    while (rules.exactSpacing && (isSpace(answer.byte) || isSpace(output.byte))) {
      if (answer.byte !== output.byte) return here(answer, output);
      answer.advance();
      output.advance();
    }
    answer.skipWhile(isSpace);
    output.skipWhile(isSpace);
    if (answer.byte === END && output.byte === END) return undefined;
    const start = here(answer, output);
    if (!tokensMatch(answer, output, rules)) return start;
  }
}
