// A made-up class, whose work is the example programs of the two shipped problems.
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { PACKAGE_ROOT } from "../../src/host/paths.ts";

export interface HandIn {
  readonly student: string;
  readonly name: string;
  readonly source: string;
}

const PROBLEMS = ["mayan", "chinese-checker"];
/** A row for each student, and a column for each problem. */
const EXAMPLES = [
  ["ac/plain-search.cpp", "ac/flood.cpp"],
  ["wa/accepts-early-clear.cpp", "ac/flood.cpp"],
  ["ac/plain-search.cpp", "wa/counts-the-way-home.cpp"],
  ["wa/never-swaps-equal.cpp", "re/rows-from-one.cpp"],
  ["wa/reads-seven-numbers.c", "ac/flood.cpp"],
  ["wa/erases-while-scanning.cpp", "ce/missing-header.cpp"],
];

export const CONTEST_YAML = `title: Sample class\nproblems: [${PROBLEMS.join(", ")}]\n`;

export const HAND_INS: readonly HandIn[] = EXAMPLES.flatMap((examples, row) =>
  examples.map((example, column) => ({
    student: `sample-student-${row + 1}`,
    name: PROBLEMS[column] + extname(example),
    source: exampleSource(`${PROBLEMS[column]}/${example}`),
  })),
);

export function exampleSource(path: string): string {
  return readFileSync(join(PACKAGE_ROOT, "submissions", path), "utf8");
}
