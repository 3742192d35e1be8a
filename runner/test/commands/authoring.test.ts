import { readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { burn, ROOT, Workspace } from "../support/workspace.ts";

/** A workspace with the scaffolded problem `add`, and a way to change its files. */
async function scaffolded() {
  const workspace = new Workspace();
  expect(await workspace.grade(["new", "add"])).toMatchObject({ exitCode: 0 });
  const edit = (name: string, from: string | RegExp, to: string) => {
    expect(workspace.read(name)).toMatch(from);
    return workspace.write({ [name]: workspace.read(name).replace(from, to) });
  };
  return { workspace, edit, data: () => snapshot(workspace.path("problems/add")) };
}

function snapshot(folder: string) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(in|ans)$/.test(name));
  return Object.fromEntries(files.map((name) => [name, readFileSync(`${folder}/${name}`, "latin1")]));
}

const YAML = "problems/add/grade.yaml";
const MODULE = "problems/add/problem.ts";
const ORACLE = "reference/add.ts";
const SOLVE = "export function solve(input: string): string {";

describe("grade gen", () => {
  it("restores the shipped data byte for byte", async () => {
    const workspace = new Workspace();
    await workspace.shell(`cp -r ${ROOT}/problems ${ROOT}/reference . && rm -r problems/*/generated`);
    expect(await workspace.grade([`${ROOT}/submissions/foo.cpp`, "-p", "mayan"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("run grade gen"),
    });
    expect(await workspace.grade(["gen"])).toMatchObject({ exitCode: 0, stderr: "" });
    expect(snapshot(workspace.path("problems"))).toEqual(snapshot(`${ROOT}/problems`));
  });

  it("changes no case when one is added, removes stale ones, and writes nothing with --check", async () => {
    const { workspace, edit, data } = await scaffolded();
    const before = data();
    edit(
      YAML,
      "generate:\n",
      "generate:\n      - { name: added, generator: numbers, args: { count: 2, largest: 9 } }\n",
    );
    edit(YAML, /count: 3 }\nexamples/, "count: 2 }\nexamples");
    expect(await workspace.json(["gen", "--check"])).toMatchObject({
      exitCode: 1,
      changed: ["generated/small/added.ans", "generated/small/added.in"],
    });
    expect(data()).toEqual(before);
    expect(await workspace.json(["gen", "-j", "1"])).toMatchObject({
      exitCode: 0,
      removed: ["generated/large/random-3.ans", "generated/large/random-3.in"],
    });
    const { "generated/small/added.in": _input, "generated/small/added.ans": _answer, ...rest } = data();
    expect(before).toMatchObject(rest);
    expect(await workspace.grade(["gen", "--check"])).toMatchObject({ exitCode: 0 });
    expect(await workspace.grade(["gen", "--check", "--seed", "2"])).toMatchObject({ exitCode: 1 });
  });

  it.for([
    [
      "a crashing oracle",
      ORACLE,
      SOLVE,
      `${SOLVE} if (input.length > 999) throw new Error("boom");`,
      /large\/random-1 \(seed 2\).*boom \(add\.ts:\d+\)/,
    ],
    ["an endless oracle", ORACLE, SOLVE, `${SOLVE} while (input.length > 999) {}`, /did not finish in 2 s/],
    ["an oracle that does not compile", ORACLE, SOLVE, `${SOLVE} ) `, /reference\/add\.ts:\d+: Unexpected/],
    [
      "an invalid generated case",
      YAML,
      "count: 1000,",
      "count: 1001,",
      /large\/random-1.*line 1: n must be from 1 to 1000/,
    ],
    [
      "an unknown generator",
      YAML,
      "generator: numbers",
      "generator: numbrs",
      /no generator called numbrs; it has numbers/,
    ],
    [
      "a wrong hand-written answer",
      "problems/add/cases/sample/1.ans",
      "6",
      "7",
      /reference disagrees with .*sample\/1\.ans/,
    ],
  ])("keeps the old data on %s", async ([, file, from, to, message]) => {
    const { workspace, edit, data } = await scaffolded();
    edit(file, from, to);
    const before = data();
    expect(await workspace.grade(["gen", "--seed", "2"], { env: { GRADE_SCRIPT_TIME: "2s" } })).toMatchObject(
      { exitCode: 2, stderr: expect.stringMatching(message) },
    );
    expect([
      data(),
      readdirSync(workspace.path("problems/add")).filter((name) => name.startsWith(".")),
    ]).toEqual([before, []]);
  });

  it.for([
    ["7", "duplicate case: small/random-2 has the same input as small/random-1"],
    ["Math.floor(Math.random() * largest)", "the generator numbers gave two different inputs for one seed"],
  ])("warns of a generator that draws %s, and verify fails", async ([draw, warning]) => {
    const { workspace, edit } = await scaffolded();
    expect(await edit(MODULE, "random.int(0, largest)", draw).grade(["gen"])).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining(warning),
    });
    expect(await workspace.json(["verify"])).toMatchObject({
      exitCode: 1,
      faults: expect.arrayContaining([warning]),
    });
  });

  it("takes a generator, a validator and a reference in another language", async () => {
    const program = (body) =>
      `#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { int n; ${body} }`;
    const workspace = new Workspace({
      "problems/twice/grade.yaml":
        "reference: twice.c\nvalidator: valid.c\ngroups:\n  - { name: all, points: 100, generate: [{ name: n, generator: gen.c, args: [1000], count: 2 }] }",
      "problems/twice/gen.c": program('printf("%d\\n", atoi(argv[1]) % atoi(argv[2]));'),
      "problems/twice/valid.c": program(
        'if (scanf("%d", &n) != 1 || n >= 1000) return fputs("n is too large", stderr), 3;',
      ),
      "problems/twice/twice.c": program('scanf("%d", &n); printf("%d\\n", 2 * n);'),
    });
    expect(await workspace.grade(["gen"])).toMatchObject({ exitCode: 0, stderr: "" });
    expect(Number(workspace.read("problems/twice/generated/all/n-2.ans"))).toBe(
      2 * Number(workspace.read("problems/twice/generated/all/n-2.in")),
    );
    expect(await workspace.json(["validate", "-p", "twice", "-"], { input: "1000\n" })).toMatchObject({
      valid: false,
      message: "n is too large",
    });
  });
});

describe("grade verify", () => {
  const SUM = "submissions/add/ac/sum.cpp";
  const slowSum = (workspace, ms) =>
    `#include <ctime>\n${workspace.read(SUM).replace("int n;", `int n; ${burn(ms)}`)}`;

  it("passes a new problem, with a matrix and a time limit", async () => {
    const { workspace } = await scaffolded();
    const { stdout, exitCode } = await workspace.grade(["verify"]);
    expect([exitCode, stdout]).toEqual([
      0,
      expect.stringMatching(
        /sample +small +large.*overflow\.cpp +AC +AC +WA +40.*suggested time limit: 250 ms/s,
      ),
    ]);
    expect(await workspace.grade(["new", "add"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("already exists"),
    });
  });

  it.for([
    ["a crashing oracle", ORACLE, SOLVE, `${SOLVE} throw new Error("boom");`, "boom"],
    [
      "an invalid case",
      "problems/add/cases/sample/1.in",
      "3\n",
      "3 \n",
      "sample/1.in: invalid input: line 1",
    ],
    ["edited generated data", "problems/add/generated/small/random-1.ans", /\d/, "99", "run grade gen"],
    ["a wrong score", YAML, "score: 40", "score: 0", "expected a score of 0, got 40"],
  ])("fails on %s", async ([, file, from, to, fault]) => {
    const { edit } = await scaffolded();
    const { stdout, exitCode } = await edit(file, from, to).grade(["verify"]);
    expect([exitCode, stdout.replace(/\s+/g, " ")]).toEqual([1, expect.stringContaining(fault)]);
  });

  it("fails on a misfiled program, and on thin time margins", async () => {
    const { workspace, edit } = await scaffolded();
    renameSync(
      workspace.path("submissions/add/wa/overflow.cpp"),
      workspace.path("submissions/add/ac/overflow.cpp"),
    );
    edit(YAML, /timeLimit: 1s(.*)examples.*/s, "timeLimit: 100ms$1");
    workspace.write({
      "submissions/add/ac/close.cpp": slowSum(workspace, 65),
      "submissions/add/tle/close.cpp": slowSum(workspace, 115),
      "submissions/add/tle/far.cpp": slowSum(workspace, 400),
    });
    const { examples, exitCode } = await workspace.json(["verify"]);
    expect([exitCode, Object.fromEntries(examples.map(({ name, faults }) => [name, faults.join()]))]).toEqual(
      [
        1,
        {
          "ac/close.cpp": expect.stringContaining("more than half the limit"),
          "ac/overflow.cpp": expect.stringContaining("expected AC, got WA"),
          "ac/sum.cpp": "",
          "tle/close.cpp": expect.stringContaining("less than 1.5 times"),
          "tle/far.cpp": "",
        },
      ],
    );
  });

  it("hardens the data against a wrong program that passes", async () => {
    const { workspace } = await scaffolded();
    rmSync(workspace.path("submissions/add/ac"), { recursive: true });
    workspace.write({
      "submissions/add/wa/single.c":
        '#include <stdio.h>\nint main() { long n, x, s = 0; scanf("%ld", &n); while (scanf("%ld", &x) > 0) s += x; printf("%ld", n > 1 ? s : 0); }',
    });
    expect(await workspace.grade(["verify"])).toMatchObject({ exitCode: 1 });
    const { added, ok, caughtByOneCase } = await workspace.json(["verify", "--harden"]);
    expect([ok, added.map((path) => workspace.read(path))]).toEqual([true, ["1\n1\n"]]);
    expect(caughtByOneCase).toEqual([
      { example: "wa/single.c", case: expect.stringMatching(/^small\/stress-/) },
    ]);
  });
});

it("keeps the published schema equal to the one that validates", async () => {
  const { stdout } = await new Workspace().shell(
    "node runner/scripts/run.js runner/scripts/print-schema.ts",
    { cwd: ROOT },
  );
  expect(JSON.parse(readFileSync(`${ROOT}/runner/grade.schema.json`, "utf8")), "run npm run schema").toEqual(
    JSON.parse(stdout),
  );
});
