// Sources, data and settings, as people save them.
import { describe, expect, it } from "vitest";
import { lacks } from "../support/tools.ts";
import { sumCases, sumInC, Workspace } from "../support/workspace.ts";

const GBK = { 你: [0xc4, 0xe3], 好: [0xba, 0xc3], 誠: [0xd5, 0x5c] };
const SAVED_AS = {
  crlf: (text: string) => Buffer.from(text.replaceAll("\n", "\r\n")),
  bom: (text: string) => Buffer.from(`\uFEFF${text}`),
  utf16: (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  utf16be: (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  gbk: (text: string) =>
    Buffer.from([...text].flatMap((character) => GBK[character] ?? character.charCodeAt(0))),
};

describe.for([
  // The second byte of 誠 in GBK is a backslash, which would join the next line to the comment.
  ["c", [], '#include <stdio.h>\n// 誠\nint main() { puts("你好"); }\n'],
  ["py", ["python3"], '# coding: gbk\n# 誠\nprint("你好")\n'],
  [
    "java",
    ["javac"],
    '// 誠\nclass A { public static void main(String[] a) { System.out.println("你好"); } }\n',
  ],
])("a .%s source", ([extension, needs, text]) => {
  it.skipIf(lacks(...needs))("is judged the same in any encoding", async () => {
    const sources = Object.fromEntries(
      Object.entries(SAVED_AS).map(([name, save]) => [`${name}.${extension}`, save(text)]),
    );
    const results = await new Workspace({ ...sources, "hi/1.in": "", "hi/1.out": "你好\n" }).jsonLines([
      ...Object.keys(sources),
      "-p",
      "hi",
    ]);
    expect(results.map(({ verdict }) => verdict)).toEqual(Array(5).fill("AC"));
  });
});

it("takes any file name, and prints a rerun command that a shell can run", async () => {
  const names = ["两数 之和 (1).c", "it's [a] {b}.C", '$HOME `id` "x".c', "-dash.c", "line\nbreak.c"];
  const workspace = new Workspace({
    ...sumCases(2),
    ...Object.fromEntries(names.map((name) => [name, sumInC("if (a == 2) a++;")])),
  });
  const results = await workspace.jsonLines(["-p", "sum", "--", ...names]);
  expect(results.map(({ submission, score }) => [submission, score])).toEqual(
    names.map((name) => [name, 50]),
  );
  const { stdout } = await workspace.grade(["-p", "sum", "--", ...names]);
  const commands = [...stdout.matchAll(/^rerun: (.*)/gm)].map(([, command]) => `${command} --json`);
  const reruns = (await workspace.shell(commands.join("\n"))).stdout
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(reruns).toMatchObject(names.map(() => ({ verdict: "WA", cases: [{ name: "2" }] })));
});

it.for(["512MiB", "70000KiB"])("repeats the memory limit %s in the rerun command", async (limit) => {
  const workspace = new Workspace({ ...sumCases(2), "a.c": sumInC("if (a == 2) a++;") });
  const { stdout } = await workspace.grade(["a.c", "-p", "sum", "--memory-limit", limit]);
  expect(stdout).toContain(`--memory-limit ${limit} --case 2`);
});

describe("test data", () => {
  const COPY =
    "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c == '\\r' ? '!' : c); }";

  it.for([
    ["one line", "1 2 345\n"],
    ["many lines", "1 2 345\n".repeat(40_000)],
    ["a very long first line", `${"a".repeat(300_000)}\nb\n`],
  ])("of %s is judged the same as Windows saves it, with a note", async ([, text]) => {
    const workspace = new Workspace({ "copy.c": COPY });
    for (const [name, save] of Object.entries(SAVED_AS)) {
      workspace.write({
        [`data/${name}-in.in`]: save(text),
        [`data/${name}-in.out`]: text,
        [`data/${name}-out.in`]: text,
        [`data/${name}-out.out`]: save(text),
      });
    }
    expect(await workspace.json(["copy.c", "-p", "data"])).toMatchObject({
      verdict: "AC",
      notes: [expect.stringMatching(/CRLF.*UTF-16.*byte-order/)],
    });
  });

  it("is paired in any letter case, and runs in natural order", async () => {
    const pairs = [
      ["10.in", "10.out"],
      ["2.IN", "2.Ans"],
      ["1.in", "1.OUT"],
      ["01.in", "01.ans"],
      ["B.in", "b.out"],
      ["a.in", "a.out"],
    ];
    const workspace = new Workspace({
      "copy.c": COPY,
      "data/._1.in": "",
      ...Object.fromEntries(pairs.flat().map((name) => [`data/${name}`, "x"])),
    });
    const { cases } = await workspace.json(["copy.c", "-p", "data"], { env: { LC_ALL: "sv_SE.UTF-8" } });
    expect(cases.map(({ name }) => name)).toEqual(["01", "1", "2", "10", "a", "B"]);
  });

  it("names the files that a program may use, in any letter case and beside a sample", async () => {
    const data = Object.fromEntries(
      ["GAME1.IN", "GAME1.OUT", "sample.in", "sample.out"].map((name) => [`data/${name}`, "x"]),
    );
    const [{ files }] = await new Workspace(data).jsonLines(["problems", "./data"]);
    expect(files).toEqual({ input: "game.in", output: "game.out" });
  });

  it("must have every answer for a class, and at least one case", async () => {
    const workspace = new Workspace({
      ...sumCases(2),
      "sum/3.in": "1 1",
      "none/README": "",
      "a.c": sumInC(),
      "class/amy.c": sumInC(),
    });
    expect(await workspace.grade(["class", "-p", "sum"])).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining("sum/3.in has no answer"),
    });
    expect(await workspace.grade(["a.c", "-p", "none"])).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining("no test cases"),
    });
  });
});

describe("grade.yaml", () => {
  const show = (text: string | Buffer) =>
    new Workspace({ ...sumCases(), "sum/grade.yaml": text }).grade(["problems", "./sum", "--json"]);

  it.for([
    "timeLimit: 1s\nmemoryLimit: 128MB",
    "timeLimit: 1000ms\nmemoryLimit: 128m",
    "timeLimit: 1.0 S\nmemoryLimit: 128 MiB",
    SAVED_AS.utf16("timeLimit: 1s\nmemoryLimit: 131072k\n"),
  ])("reads limits however they are spelt (%#)", async (text) => {
    expect(JSON.parse((await show(text)).stdout)).toMatchObject({
      timeLimitMs: 1000,
      memoryLimitKiB: 131072,
    });
  });

  it("keeps names that look like numbers", async () => {
    expect(
      JSON.parse((await show("aliases: [007, 1312, 12345678901234567890, 1.10]")).stdout).aliases,
    ).toEqual(["007", "1312", "12345678901234567890", "1.10"]);
  });

  it.for([
    ["Old-Name", "[old-name]"],
    ["AB", String.raw`["\x41B"]`],
    ["it's", "['it''s']"],
    ["two words", "\n  - two\n    words"],
  ])("takes %s for an alias before a folder, however it is spelt", async ([name, aliases]) => {
    const workspace = new Workspace({
      ...sumCases(1, "problems/p"),
      ...sumCases(1, name),
      "problems/p/grade.yaml": `aliases: ${aliases}`,
    });
    expect(await workspace.json(["problems", name])).toMatchObject({ id: "p" });
  });

  it.for([
    ["title: A\ntimelimit: 1s", ':2: unknown key "timelimit"'],
    [
      "\n\ntimeLimit: 1",
      ":3: timeLimit: expected a time of up to a day with its unit, such as 1s or 500ms, not 1",
    ],
    [
      "memoryLimit: lots",
      ':1: memoryLimit: expected a size of up to 1 TiB with its unit, such as 128MiB, not "lots"',
    ],
    ["groups:\n  - name: a\n    points: 1\n  - name: b\n    points: -5", ":5: points"],
    ["groups:\n  - name: a\n    point: 1", ':3: unknown key "point"'],
    ["groups:\n  - name: a", ":2: points is missing"],
    [
      "groups:\n  - { name: a, points: 1 }\n  - { name: a, points: 1 }",
      ":3: name: there are two groups called a",
    ],
    ["files: { input: ../a.in, output: a.out }", ":1: input: expected a plain file name"],
    ["title: A\ntitle: B", ":2: Map keys must be unique"],
    [`# ${"x".repeat(2 << 20)}`, ": it is larger than 1 MiB"],
  ])("names the line and the fault (%#)", async ([text, complaint]) => {
    expect(await show(text)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`sum/grade.yaml${complaint}`),
    });
  });
});

it("is not held up by sources made to slow its patterns", async () => {
  const comment = (filler: string) => sumInC(`a++;\n#if 0\n${filler}\n#endif`);
  const sources = {
    "returns.c": comment("\r".repeat(1e6)),
    "blanks.c": comment(`fstream${" ".repeat(1e6)}`),
    "words.c": comment("fstream".repeat(3e5)),
    "stderr.c": sumInC(
      'fputs("main.c:1:1: runtime error: ", stderr); for (int i = 0; i < 5000; i++) fputs("Assertion `", stderr); return 1;',
    ),
  };
  const results = await new Workspace({ ...sumCases(), ...sources }).jsonLines([
    ...Object.keys(sources),
    "-p",
    "sum",
  ]);
  expect(results.map(({ verdict }) => verdict)).toEqual(["WA", "WA", "WA", "RE"]);
});
