// Text measured in terminal columns, in which a Chinese character takes two.
import { stripVTControlCharacters } from "node:util";
import { eastAsianWidth } from "get-east-asian-width";

const DEFAULT_COLUMNS = 80;
const MAX_COLUMNS = 120;

export function screenWidth(): number {
  return Math.max(40, Math.min(process.stdout.columns || DEFAULT_COLUMNS, MAX_COLUMNS));
}

function characterWidth(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  return code < 0x300 ? 1 : /\p{Mn}/u.test(character) ? 0 : eastAsianWidth(code);
}

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text.includes("\x1b") ? stripVTControlCharacters(text) : text)
    width += characterWidth(character);
  return width;
}

export function padRight(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

function padLeft(text: string, width: number): string {
  return " ".repeat(Math.max(0, width - widthOf(text))) + text;
}

/** Uncoloured text, cut with an ellipsis if it is too wide. */
export function truncate(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let [kept, used] = ["", 1];
  for (const character of text) {
    used += characterWidth(character);
    if (used > width) break;
    kept += character;
  }
  return `${kept}…`;
}

function withoutMiddle(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const backwards = (part: string): string => [...part].reverse().join("");
  const end = backwards(truncate(backwards(text), Math.ceil((width + 1) / 2))).slice(1);
  return truncate(text, width - widthOf(end)) + end;
}

/** Names cut in the middle to `width`, or to the least width above it that still tells them apart. */
export function abbreviate(names: readonly string[], width: number): string[] {
  for (let room = width; ; room++) {
    const short = names.map((name) => withoutMiddle(name, room));
    if (new Set(short).size === new Set(names).size) return short;
  }
}

/** Breaks at spaces. Lines after the first start with `indent`. */
export function wrap(text: string, indent = "", width: number = screenWidth()): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && (widthOf(`${last} ${word}`) <= width || last.trim() === ""))
      lines[lines.length - 1] += ` ${word}`;
    else lines.push(last === undefined ? word : indent + word);
  }
  return lines;
}

/** Aligned columns. `alignments` has an `l` or an `r` for each; the rest are `l`. */
export function table(rows: readonly (readonly string[])[], alignments = ""): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  const pad = (cell: string, column: number): string =>
    (alignments[column] === "r" ? padLeft : padRight)(cell, widths[column]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}
