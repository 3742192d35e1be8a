// The one rule on the names of test files: a word such as `in` or `ans` tells a file's role, and the rest its case.

export type DataRole = "input" | "answer";

export interface CaseName {
  readonly role?: DataRole;
  /** The word that tells the role, in lower case. Empty if there is none. */
  readonly word: string;
  /** What stands before that word, and after it. An input and its answer have both in common. */
  readonly before: string;
  readonly after: string;
  /** Spelt <name>.in, <name>.ans or <name>.out. */
  readonly isStandard: boolean;
}

const INPUT_WORDS = ["in", "inp", "input"];
/** The surest first: what is called an output may be a program's own. */
export const ANSWER_WORDS: readonly string[] = "ans answer expected exp ok sol a out output".split(" ");

export const STANDARD: RegExp = /^([^.].*)\.(in|ans|out)(?:\.txt)?$/is;
const TEXT_EXTENSION = /\.(txt|dat)$/i;
/**
 * The extension of a source, an archive or a backup. A case's suffix starts with a digit, as in task.in.1a.
 */
const OTHER_EXTENSION = /\.([a-z][^.]*|7z)$|~$/i;
const SEPARATORS = /^[-_. ]+|[-_. ]+$/g;

export const BUILD_TEMPLATE: RegExp = /^(makefile|manifest|requirements|configure|.*\.h)\.in$/i;
/** What a folder of cases is called when the folder around it has the problem's name. */
export const NAMELESS_FOLDER: RegExp = /^(tests?|(test)?(data|cases))$/i;

export function holdsCasesByName(folder: string): boolean {
  return NAMELESS_FOLDER.test(folder) || /^((sample|example)s?|test[-_](data|cases)|io)$/i.test(folder);
}

export function roleOfFolder(name: string): DataRole | undefined {
  if (/^in(puts?)?$/i.test(name)) return "input";
  return /^(out(puts?)?|ans(wers?)?|expected)$/i.test(name) ? "answer" : undefined;
}

function roleOf(word: string): DataRole | undefined {
  if (!word) return undefined;
  return INPUT_WORDS.includes(word) ? "input" : "answer";
}

/** Splits a name at its last role word. The short words have other meanings, and so count only as an extension. */
function splitAtRoleWord(stem: string): string[] {
  // Kept out of the start, as a pattern that names all letters is slow to read.
  const roleWord =
    /^(.*)((?<!\p{L})(?:in|inp|input|ans|answer|expected|out|output)(?!\p{L})|(?<=\.)(?:exp|ok|sol|a)(?=\d*$))(.*)$/isu;
  return roleWord.exec(stem)?.slice(1) ?? [stem, "", ""];
}

/** Undefined for a file that cannot be test data. */
export function readCaseName(file: string): CaseName | undefined {
  const standard = STANDARD.exec(file);
  if (standard) {
    const word = standard[2].toLowerCase();
    return { role: roleOf(word), word, before: standard[1], after: "", isStandard: true };
  }
  const stem = file.replace(TEXT_EXTENSION, "");
  const [before, spelt, after] = splitAtRoleWord(stem);
  if (file.startsWith(".") || OTHER_EXTENSION.test(spelt ? after : stem)) return undefined;
  const word = spelt.toLowerCase();
  return {
    role: roleOf(word),
    word,
    // expected_output.txt answers input.txt.
    before: before.replace(/expected[-_. ]?$/i, "").replace(SEPARATORS, ""),
    after: after.replace(SEPARATORS, ""),
    isStandard: false,
  };
}

/** a.in1 is the case a.1, and in_1.txt is the case 1. */
export function nameOfCase({ before, word, after }: CaseName): string {
  return before && after ? `${before}.${after}` : before || after || word;
}

/** Where the answer to a file would lie. */
export function answerNameFor(input: string): string {
  const { word = "" } = readCaseName(input) ?? {};
  const last = new RegExp(`^(.*)(?<!\\p{L})${word}(?!\\p{L})`, "isu");
  return word ? input.replace(last, "$1ans") : `${input.replace(TEXT_EXTENSION, "")}.ans`;
}
