import { isUtf8 } from "node:buffer";

// Control codes, and the invisible marks that hide or reorder text.
// biome-ignore lint/suspicious/noControlCharactersInRegex: naming their Unicode classes would slow every start
const UNPRINTABLE = /[\0-\x1f\x7f-\xa0\u061c\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff]/g;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { "\t": "\\t", "\n": "\\n", "\r": "\\r" };

function escapeCode(code: number): string {
  return code < 0x100
    ? `\\x${code.toString(16).padStart(2, "0")}`
    : `\\u${code.toString(16).padStart(4, "0")}`;
}

function decodeEscaping(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  let text = "";
  for (let at = 0; at < bytes.length; ) {
    const length = [1, 2, 3, 4].find((length) => isUtf8(bytes.subarray(at, at + length)));
    text += length ? bytes.toString("utf8", at, at + length) : escapeCode(bytes[at]);
    at += length ?? 1;
  }
  return text;
}

/** Untrusted text as one line that is safe to show: whatever a terminal would obey or hide is spelled out. */
export function printable(text: string | Buffer): string {
  return (typeof text === "string" ? text : decodeEscaping(text)).replace(
    UNPRINTABLE,
    (character) => SHORT_ESCAPES[character] ?? escapeCode(character.charCodeAt(0)),
  );
}

/** Like `printable`, but line breaks stay and tabs become spaces. */
export function printableLines(text: string | Buffer): string {
  const decoded = typeof text === "string" ? text : decodeEscaping(text);
  return decoded.replaceAll("\t", "    ").split(/\r?\n/).map(printable).join("\n");
}

/** A Redis URL that was mistyped or misplaced may be quoted in an error. */
export function withoutPasswords(text: string): string {
  return text.replace(/(\bredis\w*:\/*|:\/\/(?=[^\s/]*:)).*@/gi, "$1***@");
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Sorted so that 2 comes before 10, whatever the locale and letter case. */
export function inNaturalOrder<T>(items: readonly T[], nameOf: (item: T) => string = String): T[] {
  const keyOf = (name: string): string =>
    name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(24, "0"));
  return items
    .map((item) => ({ item, name: nameOf(item), key: keyOf(nameOf(item)) }))
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.name, b.name))
    .map(({ item }) => item);
}

/** A word as a POSIX shell must be given it. */
export function shellQuote(word: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${printable(word.replace(/['\\]/g, "\\$&"))}'`;
}

/** Untrusted text as a spreadsheet's cell. Where Excel splits at semicolons, a formula could start after one. */
export function withoutFormulas(text: string): string {
  return printable(text).replace(/(^|;)(?=\s*[=+\-@＝＋－＠])/g, "$1'");
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Whether a source's text has a string that ends in this file name. */
export function namesFile(text: string, name: string): boolean {
  return new RegExp(`["'/]${escapeRegExp(name)}["']`).test(text);
}

/** Undefined if the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
