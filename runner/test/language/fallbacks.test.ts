import { describe, expect, it } from "vitest";
import { sumCases, sumInC, Workspace } from "../support/workspace.ts";

it("builds C that means inline the old way, and still returns 0 from main", async () => {
  const source =
    '#include <stdio.h>\n__attribute__((noinline)) inline int three() { return 3; }\nint main() { for (int i = 0; i < 1; i++) printf("%d", three()); }';
  expect(await new Workspace({ ...sumCases(), "a.c": source }).json(["a.c", "-p", "sum"])).toMatchObject({
    verdict: "AC",
  });
});

describe("C++ standards", () => {
  const program = (head: string) => `#include <cstdio>\n${head}\nint main() { std::puts("3"); }`;
  const STD = "#include <string>\n#include <algorithm>\n#include <bit>\nusing namespace std;\n";

  it.for([
    ["98", `${STD.replace("#include <bit>\n", "")}int hash[9]; int first() { return hash[0]; }`],
    ["14", `${STD}int data[9]; auto first() { return data[0]; }`],
    ["20", `${STD}int ones() { return popcount(7u); }`],
    ["20", "template <class T> concept Any = true;"],
    [
      "14",
      "#include <set>\nstruct C { bool operator()(int a, int b) { return a < b; } };\nvoid f() { std::set<int, C> s; s.insert(1); }",
    ],
    ["11", "void f(char *s) { auto t = s; gets(t); }"],
    ["98", "char *f() { return false; }"],
    ["20", "struct E { int a, b; }; E e(1, 2);"],
    ["23", `${STD}bool has(string text) { return text.contains("a"); }`],
  ])("falls back to C++%s, and says so", async ([standard, head]) => {
    const result = await new Workspace({ ...sumCases(), "a.cpp": program(head) }).json([
      "a.cpp",
      "-p",
      "sum",
    ]);
    expect(result).toMatchObject({
      verdict: "AC",
      notes: [expect.stringContaining(`built as C++${standard},`)],
    });
  });

  const ONES = `${STD}int ones() { return popcount(7u); }\n`;
  const judge = (head: string) =>
    new Workspace({ ...sumCases(), "a.cpp": program(head) }).json(["a.cpp", "-p", "sum"]);
  const warnings = (count: number, prefix = "f") =>
    Array.from(
      { length: count },
      (_, n) => `int ${prefix}${n}() { register int error = 0; return error; }\n`,
    ).join("");

  it.for([
    [
      "has arrays over 2 GiB",
      `${ONES}char a[3ul << 30], b[3ul << 30]; int at(int i) { return a[i] + b[i]; }`,
    ],
    ["hides its one error among warnings", `${warnings(600)}${ONES}${warnings(600, "g")}`],
  ])("falls back for a file that also %s", async ([, head]) => {
    const { verdict, notes } = await judge(head);
    expect([verdict, notes[0]]).toEqual(["AC", expect.stringContaining("built as C++20,")]);
  });

  it("blames the typo in a newer file, and not what C++17 lacks", async () => {
    const { message, compilerOutput } = await judge(`${ONES}int x = mistyped;`);
    expect(message).toMatch(/^a\.cpp:7:9: error: 'mistyped'/);
    expect(compilerOutput).not.toContain("popcount");
    expect(compilerOutput).toContain("-std=gnu++2a");
  });

  it("shows the error before the warnings that came first", async () => {
    const { message, compilerOutput } = await judge(`${warnings(40)}int x = mistyped;`);
    expect(message).toMatch(/^a\.cpp:42:9: error: 'mistyped'/);
    expect(compilerOutput.split("\n").slice(0, 2)).toContain(message);
    expect(compilerOutput).toContain("a.cpp:2:25: warning");
  });

  it("keeps to a standard that was chosen", async () => {
    const workspace = new Workspace({
      ...sumCases(),
      "a.cpp": program("template <class T> concept Any = true;"),
    });
    expect(await workspace.json(["a.cpp", "-p", "sum", "--lang", "c++17"])).toMatchObject({ verdict: "CE" });
    expect(await workspace.json(["a.cpp", "-p", "sum", "--lang", "c++20"])).toMatchObject({
      verdict: "AC",
      notes: [],
    });
  });

  it.for(["int x = 1", "int x = mistyped;", "int f() { return (1; }"])(
    "finds no fallback worth trying for %s",
    async (head) => {
      const { cpp } = await import("../../src/language/c-family.ts");
      const { verdict, compilerOutput } = await new Workspace({ ...sumCases(), "a.cpp": program(head) }).json(
        ["a.cpp", "-p", "sum"],
      );
      expect(verdict).toBe("CE");
      expect(cpp.fallbacks.filter(({ when }) => new RegExp(when).test(compilerOutput))).toEqual([]);
    },
  );

  it("defines ONLINE_JUDGE and optimises", async () => {
    const source = sumInC("#if !defined(ONLINE_JUDGE) || !defined(__OPTIMIZE__)\n#error\n#endif");
    const results = await new Workspace({ ...sumCases(), "a.c": source, "a.cc": source }).jsonLines([
      "a.c",
      "a.cc",
      "-p",
      "sum",
    ]);
    expect(results.map(({ verdict }) => verdict)).toEqual(["AC", "AC"]);
  });
});
