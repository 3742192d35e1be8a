// A process that judges for days must not grow.
import { join } from "node:path";
import { PACKAGE_ROOT } from "../src/host/paths.ts";
import { Desk, report } from "./measure.ts";

const [EARLY, LATE] = [200, 2000];

/** A zipped problem, so that each call unpacks; three programs, so that calls pass, fail and do not compile. */
const CALLER = `import { readdirSync } from "node:fs";
import { judge } from ${JSON.stringify(join(PACKAGE_ROOT, "runner/dist/index.js"))};
const expected = { "right.c": "AC", "wrong.c": "WA", "broken.c": "CE" };
const states = [];
for (let count = 1; count <= ${LATE}; count++) {
  const file = count % 50 === 0 ? "broken.c" : count % 2 ? "right.c" : "wrong.c";
  const { verdict } = await judge(file, { problem: "sum.zip" });
  if (verdict !== expected[file]) throw new Error(file + " got " + verdict);
  if (count !== ${EARLY} && count !== ${LATE}) continue;
  await new Promise((resolve) => setTimeout(resolve, 100));
  // Buffers that one collection finds dead are counted until the next.
  gc();
  gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  const [open, temporary] = [readdirSync("/proc/self/fd"), readdirSync("tmp", { recursive: true })];
  states.push({ live: heapUsed + external, resident: rss, open: open.length, temporary: temporary.length });
}
console.log(JSON.stringify(states));`;

const RIGHT =
  '#include <stdio.h>\nint main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\\n", a + b); }\n';
const WRONG = '#include <stdio.h>\nint main(void) { printf("%200000d\\n", 0); }\n';

export async function library(): Promise<void> {
  const desk = new Desk()
    .write({ "caller.mjs": CALLER, "right.c": RIGHT, "wrong.c": WRONG, "broken.c": "int main(" })
    .writeSums(3, (number) => [`sum/${number}.in`, `sum/${number}.out`]);
  await desk.run("mkdir tmp; grade export -p sum sum.zip");
  const statesWith = async (flags: string): Promise<Record<string, number>[]> =>
    JSON.parse(await desk.run(`TMPDIR=$PWD/tmp '${process.execPath}' --expose-gc ${flags} caller.mjs`));
  const usual = await statesWith("");
  // V8 goes on compiling for thousands of calls, and those megabytes of code would hide a leak.
  const interpreted = await statesWith("--no-opt --no-sparkplug");
  const figures = [
    [interpreted, "live", "live memory, interpreted,", 1.02],
    [usual, "resident", "resident memory", 1.25],
    [usual, "open", "open files", 1],
    [usual, "temporary", "temporary files", 1],
  ] as const;
  for (const [[early, late], key, name, must] of figures) {
    report({
      name: `${name} after ${LATE} judgements through the library`,
      figure: late[key] / early[key],
      unit: `times that after ${EARLY}`,
      details: `${late[key]} against ${early[key]}`,
      bound: "most",
      must,
    });
  }
}
