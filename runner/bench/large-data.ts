// Data so large that moving and comparing it is all the work. The program only copies its input.
import { setTimeout } from "node:timers/promises";
import { CLOCK_GRAIN_MS } from "../src/host/file-facts.ts";
import { remove } from "../src/host/temporary.ts";
import { Desk, ms, PEAK_MEMORY, report } from "./measure.ts";

const CASES = 20;
const CASE_BYTES = 20_000_000;
const ROUNDS = 5;
const MAX_PEAK_MIB = 150;

const COPY_C = `#include <unistd.h>
int main(void) {
  static char block[1 << 16];
  for (long length; (length = read(0, block, sizeof block)) > 0;) if (write(1, block, length) != length) return 1;
}
`;

const CHECK_REALS_C = `#include <math.h>
#include <stdio.h>
int main(int argc, char **argv) {
  FILE *output = fopen(argv[1], "r"), *answer = fopen(argv[2], "r");
  double found, expected;
  while (fscanf(answer, "%lf", &expected) == 1)
    if (fscanf(output, "%lf", &found) != 1 || !(fabs(found - expected) <= 1e-6 * fmax(1, fabs(expected)))) return 1;
  return fscanf(output, "%lf", &found) != EOF;
}
`;

/** Whole numbers below a thousand million, all different, in no order. */
function numbers(count: number): number[] {
  return Array.from({ length: count }, (_, index) => ((index + 1) * 618_033_989) % 1e9);
}

function asLines(values: readonly (string | number)[], lineEnd = "\n"): string {
  return values.join(lineEnd) + lineEnd;
}

/** A number to a line, and no two cases alike. */
function copyCases(desk: Desk, folder: string, lineEnd: string): void {
  const body = asLines(numbers(CASE_BYTES / 10), lineEnd);
  for (let number = 1; number <= CASES; number++) {
    const text = number + lineEnd + body;
    desk.write({ [`${folder}/${number}.in`]: text, [`${folder}/${number}.out`]: text });
  }
}

/** Gives `measure` a desk whose data is on disk and old enough to be remembered, and then frees the space. */
async function withData(write: (desk: Desk) => void, measure: (desk: Desk) => Promise<void>): Promise<void> {
  const desk = new Desk().write({ "copy.c": COPY_C, "peak.cjs": PEAK_MEMORY });
  write(desk);
  await Promise.all([desk.run("gcc -O2 copy.c -o copy; sync"), setTimeout(CLOCK_GRAIN_MS)]);
  await measure(desk);
  remove(desk.root);
}

/** Of the first run, which has the most to do. */
async function reportPeak(desk: Desk, name: string, command: string): Promise<void> {
  const printed = await desk.run(`NODE_OPTIONS='--require ./peak.cjs' ${command}`);
  const figure = Number(printed.split("\n").at(-1)) / 1024;
  const details = "the grader's peak resident memory";
  report({ name, figure, unit: "MiB", details, bound: "most", must: MAX_PEAK_MIB });
}

interface Race {
  readonly name: string;
  readonly command: string;
  readonly rival: { readonly name: string; readonly command: string };
  readonly clock?: "wall" | "cpu";
  readonly must: number;
  readonly aim: number;
}

async function race(desk: Desk, { name, command, rival, clock, must, aim }: Race): Promise<void> {
  await reportPeak(desk, name, command);
  const [ours, theirs] = await desk.time([command, rival.command], ROUNDS, clock);
  report({
    name,
    figure: ours / theirs,
    unit: `of ${rival.name}`,
    details: `${ms(ours)} against ${ms(theirs)}${clock === "cpu" ? " of CPU time" : ""}`,
    bound: "most",
    must,
    aim,
  });
}

export function large(): Promise<void> {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's
  const loop = 'for f in lf/*.in; do ./copy < "$f" > output; cmp output "${f%in}out"; rm output; done';
  return withData(
    (desk) => copyCases(desk, "lf", "\n"),
    (desk) =>
      race(desk, {
        name: "20 cases of 20 MB",
        command: "grade copy.c -p lf",
        rival: { name: "a shell loop with cmp", command: loop },
        must: 1.5,
        aim: 0.8,
      }),
  );
}

export function crlf(): Promise<void> {
  return withData(
    (desk) => {
      copyCases(desk, "lf", "\n");
      copyCases(desk, "crlf", "\r\n");
    },
    (desk) =>
      race(desk, {
        name: "20 cases of 20 MB, saved with CRLF",
        command: "grade copy.c -p crlf",
        rival: { name: "the same with LF", command: "grade copy.c -p lf" },
        must: 1.5,
        aim: 1.1,
      }),
  );
}

export function reals(): Promise<void> {
  const values = numbers(2_000_000).map((number) => number / 999_983 - 500);
  const printed = (digits: number): string => asLines(values.map((value) => value.toFixed(digits)));
  return withData(
    (desk) => desk.write({ "check.c": CHECK_REALS_C, "reals/1.in": printed(9), "reals/1.out": printed(7) }),
    async (desk) => {
      await desk.run("gcc -O2 check.c -o check -lm");
      await race(desk, {
        name: "2 million reals",
        command: "grade copy.c -p reals --tolerance 1e-6",
        rival: {
          name: "a C checker with scanf",
          command: "./copy < reals/1.in > output; ./check output reals/1.out; rm output",
        },
        must: 1,
        aim: 0.5,
      });
    },
  );
}

export function uncmp(): Promise<void> {
  const values = numbers(1_000_000);
  const reordered = values.map((_, index) => values[(index * 387_421) % values.length]);
  const sorting = "export LC_ALL=C; ./copy < any/1.in | sort > found; sort any/1.out | cmp - found; rm found";
  return withData(
    (desk) => desk.write({ "any/1.in": asLines(values), "any/1.out": asLines(reordered) }),
    (desk) =>
      race(desk, {
        name: "a million numbers in any order",
        command: "grade copy.c -p any --checker uncmp",
        rival: { name: "sort and cmp", command: sorting },
        clock: "cpu",
        must: 3,
        aim: 1,
      }),
  );
}
