import { describe, expect, it } from "vitest";
import { Workspace } from "../support/workspace.ts";
import { inFolder } from "./packages.ts";
import { ECHO, echoCases, guesser, guessInteractor, inC, OBEDIENT_TESTLIB, verdictsOf } from "./programs.ts";

function native(files, examples = {}) {
  return new Workspace({
    ...inFolder("problems/own", files),
    ...inFolder("submissions/own", examples),
    "echo.c": ECHO,
  });
}

/** The verdicts and score of a program on the problem, and then on its export. */
async function beforeAndAfter(workspace: Workspace, program = "echo.c") {
  expect((await workspace.grade(["export", "-p", "own", "out.zip"])).exitCode).toBe(0);
  const results = await Promise.all(
    ["own", "out.zip"].map((problem) => workspace.json([program, "-p", problem])),
  );
  return results.map((result) => `${verdictsOf(result)} ${result.score}`);
}

describe.concurrent("grade export", () => {
  it("writes a package whose own solutions and validator verify", async () => {
    const workspace = native(
      {
        "grade.yaml": `title: Echo\ntimeLimit: 250ms\ngroups:
          - { name: sample, points: 0 }
          - { name: small, points: 40, scoring: sum }
          - { name: large, points: 60 }`,
        "statement.md": "Print the number.\n",
        "problem.ts": `import { InvalidInput } from "grade/author";
          export default { validate(input, group) { if (group === "small" && +input > 9) throw new InvalidInput("large"); } };`,
        ...echoCases("cases/sample", ["1"]),
        ...echoCases("cases/small", ["2", "9"]),
        ...echoCases("cases/large", ["30"]),
      },
      {
        "ac/echo.c": ECHO,
        "wa/digit.c": inC('int n; scanf("%d", &n); printf("%d", n % 9);'),
        "re/exit.c": inC("return 1;"),
        "ce/broken.c": "int main(",
      },
    );
    await workspace.grade(["export", "-p", "own", "out"]);
    expect(workspace.read("out/problem_statement/problem.txt")).toBe("Print the number.\n");
    const { examples, ok } = await workspace.json(["verify", "-p", "./out"]);
    expect(examples.map(({ name, verdict, score }) => `${name} ${verdict} ${score}`)).toEqual([
      "accepted/echo.c AC 100",
      "ce/broken.c CE 0",
      "run_time_error/exit.c RE 0",
      "wrong_answer/digit.c WA 20",
    ]);
    expect(ok).toBe(true);
    workspace.write({ "out/data/secret/1-small/1-1.in": "10\n" });
    expect((await workspace.grade(["validate", "-p", "./out"])).stdout).toMatch(
      /1-1.in: .*large\n3 of 4 inputs valid/,
    );
    expect((await workspace.grade(["export", "-p", "own", "out"])).stderr).toMatch(/out exists already/);
  });

  it.each([
    "compare: lines",
    "compare: exact",
    "compare: tokens",
    "compare: { tolerance: 0.01 }",
    "checker: lcmp",
    "checker: uncmp",
    "checker: rcmp4",
  ])("keeps every verdict under %s", async (settings) => {
    const outputs = [
      "a 2\n1.5\n",
      "a 2 \r\n1.5\n\n",
      "a  2\n1.5",
      "A 2\n1.5",
      "a 2 1.5",
      "2 a\n1.5",
      "a 2\n1.501",
      "a 2.0\n1.5",
      "a 2\nnan",
      "",
    ];
    const cases = outputs.flatMap((output, at) => [
      [`${at}.in`, output],
      [`${at}.ans`, outputs[0]],
    ]);
    const [before, after] = await beforeAndAfter(
      native({ "grade.yaml": settings, ...Object.fromEntries(cases) }),
    );
    expect(after).toBe(before);
    expect(before).toMatch(/^AC .*WA /);
  });

  it("adapts a testlib checker, with its partial scores", async () => {
    const inputs = ["0", "1", "2", "3", "7 points 0.5", "30 partially correct (30)"];
    const files = {
      "grade.yaml": "checker: check.c",
      "check.c": OBEDIENT_TESTLIB,
      ...echoCases(".", inputs),
    };
    expect(await beforeAndAfter(native(files, { "pc/echo.c": ECHO }))).toEqual(
      Array(2).fill("AC WA WA JE PC PC 30"),
    );
  });

  it("adapts a TypeScript checker", async () => {
    const check = "export default { check: ({ output }) => ({ score: Number(output) }) };";
    const files = {
      "grade.yaml": "checker: check.ts",
      "check.ts": check,
      ...echoCases(".", ["1", "0", "0.5"]),
    };
    expect(await beforeAndAfter(native(files, { "pc/echo.c": ECHO }))).toEqual(Array(2).fill("AC WA PC 50"));
  });

  it("adapts a testlib interactor", async () => {
    const files = {
      "grade.yaml": "interactor: talk.c",
      "talk.c": guessInteractor(0, 1),
      "1.in": "5",
      "2.in": "5000",
    };
    const workspace = native(files).write({ "guess.c": guesser() });
    expect(await beforeAndAfter(workspace, "guess.c")).toEqual(Array(2).fill("AC WA 50"));
  });
});
