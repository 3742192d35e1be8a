// Other graders, on the same compiled a+b program and the same cases, if they are on PATH.
import { findExecutable } from "../src/host/executables.ts";
import { type Desk, ms } from "./measure.ts";

interface Peer {
  readonly name: string;
  readonly tool: string;
  /** Where it wants case n's input and answer. */
  readonly names: (n: number) => readonly [string, string];
  readonly setUp?: string;
  readonly judge: string;
  readonly tearDown?: string;
}

const BOX = "isolate --box-id 917";

const PEERS: readonly Peer[] = [
  {
    name: "online-judge-tools",
    tool: "oj",
    names: (n) => [`oj/${n}.in`, `oj/${n}.out`],
    judge: "oj test -c ./a -d oj",
  },
  {
    name: "cpbooster",
    tool: "cpb",
    names: (n) => [`cpb/a.in${n}`, `cpb/a.ans${n}`],
    setUp: "cd cpb; cp ../a.cpp .; HOME=$PWD cpb init; HOME=$PWD cpb test a.cpp",
    judge: "cd cpb; HOME=$PWD cpb test a.cpp --noCompile",
  },
  {
    name: "isolate in a loop",
    tool: "isolate",
    names: (n) => [`isolate/${n}.in`, `isolate/${n}.out`],
    setUp: `cp a "$(${BOX} --init)/box"`,
    judge: `for f in isolate/*.in; do ${BOX} --silent --run a < "$f" | cmp - "\${f%in}out"; done`,
    tearDown: `${BOX} --cleanup`,
  },
  {
    name: "BAPCtools",
    tool: "bt",
    names: (n) => [`bt/sum/data/secret/${n}.in`, `bt/sum/data/secret/${n}.ans`],
    setUp:
      "cd bt/sum; printf 'problem_format_version: 2025-09\\nname: Sum\\n' > problem.yaml; mkdir -p submissions/accepted; cp ../../a.cpp submissions/accepted",
    judge: "cd bt/sum; bt run --no-generate --no-bar 2>&1 | grep 'accepted/a.cpp: *AC'",
    tearDown: "cd bt/sum; bt tmp --clean",
  },
];

export async function timePeers(desk: Desk, cases: number, gradeMs: number): Promise<void> {
  for (const { name, tool, names, setUp = ":", judge, tearDown = ":" } of PEERS) {
    if (!findExecutable([tool])) {
      console.log(`  ${name}: ${tool} is not on PATH`);
      continue;
    }
    try {
      await desk.writeSums(cases, names).run(setUp);
      const [time] = await desk.time([judge], 3);
      console.log(`  ${name}: ${ms(time)}, ${(time / gradeMs).toFixed(1)} times grade`);
    } catch (error) {
      console.log(`  ${name} failed: ${(error as { stderr: string }).stderr.trim().split("\n").at(-1)}`);
    } finally {
      await desk.run(`${tearDown} || true`);
    }
  }
}
