import { describe, expect, it } from "vitest";
import { describeDifference, findDifference } from "../../src/compare/compare.ts";
import { sumCases, sumInC, Workspace } from "../support/workspace.ts";

const printing = (text: string) => `#include <stdio.h>\nint main(void) { puts("${text}"); }\n`;
const answering = (answer: string) => ({ "t/1.in": "1\n", "t/1.ans": `${answer}\n` });

describe("a hint names the setting that mends", () => {
  it.for([
    ["0.3333333333", "0.3333333334", ["--tolerance", "1e-6"]],
    ["2", "2.000000000", ["--tolerance", "1e-6"]],
    ["YES", "Yes", ["--checker", "yesno"]],
    ["1 2", "1\\n2", ["--checker", "wcmp"]],
  ])("for %s printed as %s", async ([answer, printed, flag]) => {
    const workspace = new Workspace({ ...answering(answer), "a.c": printing(printed) });
    expect(await workspace.json(["a.c", "-p", "t"])).toMatchObject({
      verdict: "WA",
      message: expect.stringContaining(flag.join(" ")),
    });
    expect(await workspace.json(["a.c", "-p", "t", ...flag])).toMatchObject({
      verdict: "AC",
      notes: [expect.stringContaining(`checked with ${flag.join(" ")}`)],
    });
  });

  it("for an integer under grade.yaml's tolerance", async () => {
    const workspace = new Workspace({
      ...answering("2"),
      "t/grade.yaml": "compare: { tolerance: 1e-6 }",
      "a.c": printing("2.000000000"),
    });
    expect((await workspace.json(["a.c", "-p", "t"])).message).toContain("exactIntegers: false");
  });

  it("for a program that opens paint.in", async () => {
    const workspace = new Workspace({
      ...sumCases(),
      "a.c": sumInC().replace("int a, b;", 'int a, b; freopen("paint.in", "r", stdin);'),
    });
    expect((await workspace.json(["a.c", "-p", "sum"])).message).toContain(
      "files: { input: paint.in, output: paint.out }",
    );
  });
});

describe("--checker and --interactor", () => {
  const ANY_EVEN = `#include <stdio.h>\nint main(int n, char **v) { int x = 1; fscanf(fopen(v[2], "r"), "%d", &x); return x % 2; }\n`;

  it("judge and compare, and a changed checker outdates the result", async () => {
    const workspace = new Workspace({
      ...answering("2"),
      "even.c": ANY_EVEN,
      "a.c": printing("4"),
      "odd.txt": "3\n",
      "results/.keep": "",
    });
    expect((await workspace.json(["a.c", "-p", "t", "--checker", "even.c"])).verdict).toBe("AC");
    const compare = ["compare", "odd.txt", "--answer", "odd.txt", "--checker", "even.c"];
    expect((await workspace.json([...compare, "--input", "t/1.in"])).verdict).toBe("WA");
    expect((await workspace.grade(compare)).stderr).toContain("--input");
    expect((await workspace.grade(["report"])).stdout).not.toContain("changed");
    workspace.write({ "even.c": `${ANY_EVEN}\n` });
    expect((await workspace.grade(["report"])).stdout).toContain("even.c changed");
  });

  it("does not reuse a class's marks from another checker", async () => {
    const workspace = new Workspace({
      ...answering("2"),
      "even.c": ANY_EVEN,
      "class/amy/t.c": printing("4"),
    });
    const verdict = async (...flags) => (await workspace.json(["class", "-p", "t", ...flags])).verdict;
    expect([await verdict(), await verdict("--checker", "even.c")]).toEqual(["WA", "AC"]);
    workspace.write({ "even.c": ANY_EVEN.replace("% 2", "% 3") });
    expect(await verdict("--checker", "even.c")).toBe("WA");
  });

  it("holds a dialogue", async () => {
    const asker = `#include <stdio.h>\nint main(void) { int x = 0; puts("20 22"); fflush(stdout); scanf("%d", &x); return x != 42; }\n`;
    const workspace = new Workspace({
      ...sumCases(),
      "ask.c": asker,
      "a.c": sumInC(),
      "b.c": sumInC("a++;"),
    });
    const results = await workspace.jsonLines(["a.c", "b.c", "-p", "sum", "--interactor", "ask.c"]);
    expect(results).toMatchObject([
      { verdict: "AC" },
      { verdict: "WA", failure: { transcript: "< 20 22\n> 43" } },
    ]);
  });

  it.for([
    [["--checker", "nope"], "the stock checkers are wcmp"],
    [["--tolerance", "x"], "such as 1e-6"],
    [["--tolerance", "1e-6", "--checker", "wcmp"], "give one of them"],
    [["--protocol", "kattis"], "--protocol goes with"],
  ])("refuses %j", async ([flags, complaint]) => {
    const { exitCode, stderr } = await new Workspace({ ...sumCases(), "a.c": sumInC() }).grade([
      "a.c",
      "-p",
      "sum",
      ...flags,
    ]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(complaint)]);
  });
});

describe("a difference far into a line", () => {
  const numbers = Array.from({ length: 1000 }, (_, index) => String(index + 1));
  it.for([
    [numbers.with(617, "619"), 'number 618: expected "618", found "619"'],
    [numbers.with(617, "61"), 'number 618: expected "618", found "61"'],
    [numbers.slice(0, -1), 'number 1000: expected "1000", found the end of the line'],
    [[...numbers, "end"], 'word 1001: expected the end of the line, found "end"'],
  ])("is placed by its number, %#", ([printed, message]) => {
    const [answer, output] = [numbers, printed].map((words) => Buffer.from(`7\n${words.join(" ")}\n`));
    expect(describeDifference(findDifference(answer, output, { kind: "lines" }))).toBe(`line 2, ${message}`);
  });
});

it("takes a printed terminator for a wrong byte, not for UTF-16", async () => {
  const workspace = new Workspace({ answer: "1\n", nul: "1\0", wide: Buffer.from("1\n", "utf16le") });
  expect(await workspace.json(["compare", "nul", "--answer", "answer"])).toMatchObject({ verdict: "WA" });
  expect(await workspace.json(["compare", "wide", "--answer", "answer"])).toMatchObject({ verdict: "AC" });
});

it("shows the board that a message is about", async () => {
  const workspace = new Workspace({ "a.c": printing("0\\n0\\n0\\n0\\n0") });
  const { message, failure } = await workspace.json(["a.c", "-p", "chinese-checker", "--group", "sample"]);
  expect([message, failure.input.firstLine, failure.input.lines[0]]).toEqual([
    expect.stringContaining("board 2 of 5"),
    4,
    "2",
  ]);
});

it("shows times side by side, case by case", async () => {
  const workspace = new Workspace({ ...sumCases(2), "a.c": sumInC(), "b.c": sumInC("if (a == 1) a++;") });
  const { stdout } = await workspace.grade(["a.c", "b.c", "-p", "sum", "--times"]);
  expect(stdout).toMatch(/case +a\.c +b\.c\n +1 +\d+ ms +WA \d+ ms\n +2 +\d+ ms +\d+ ms\n +slowest/);
});
