// Programs that inherit the starter's seccomp filter, one after another.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { MODES, Mode } from "../support/modes.ts";
import { sumInC, Workspace } from "../support/workspace.ts";

const REACH = readFileSync(new URL("programs/reach.c", import.meta.url));
const WITH_NAMESPACES = MODES.filter(({ mode }) => mode.layers !== "landlock");

describe.for(WITH_NAMESPACES)("$name", { concurrent: true }, ({ mode }) => {
  const test = it.skipIf(!new Mode(mode.user, "namespaces").isOffered());

  test("keeps the starter, the server and the steps of a start out of a program's reach", async () => {
    const workspace = new Workspace({ "reach.c": REACH, "tests/1.in": "\n", "tests/1.out": "contained\n" });
    const { "reach.c": result } = await mode.judge(workspace, ["reach.c", "-p", "tests"]);
    expect(result.verdict, result.message).toBe("AC");
  });
});

it.skipIf(!new Mode("an ordinary user", "namespaces").isOffered()).for(["", "starter"])(
  "lets no run's end decide the next one's verdict, without %j",
  async (names) => {
    const endings = [
      ["MLE", "*(volatile char *)malloc(1L << 46) = 1"],
      ["RE", "*(volatile char *)0 = 1"],
      ["AC", "(void)0"],
      ["RE", "abort()"],
      ["MLE", "*(volatile char *)malloc(1L << 46) = 1"],
      ["RE", "kill(0, SIGTERM)"],
      ["AC", "(void)0"],
    ];
    const workspace = new Workspace({
      "a.c": sumInC(
        endings.map(([, code], a) => `if (a == ${a}) ${code};`).join("\n"),
        "#include <signal.h>",
      ),
    });
    for (const a of endings.keys())
      workspace.write({ [`sum/${a}.in`]: `${a} 0\n`, [`sum/${a}.out`]: `${a}\n` });
    const result = await workspace.json(["a.c", "-p", "sum", "-j", "1"], {
      env: { GRADE_SANDBOX_DISABLE: names },
    });
    expect(result.cases.map(({ verdict }) => verdict)).toEqual(endings.map(([verdict]) => verdict));
  },
);
