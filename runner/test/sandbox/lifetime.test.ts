import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { MODES } from "../support/modes.ts";
import { PATIENTLY, processesNamed, uniqueName } from "../support/processes.ts";
import { sumCases, sumInC, Workspace } from "../support/workspace.ts";

/** Takes a name, tries to leave sleeping children behind, and then does `last`. All of it ends by itself. */
function lingering(name: string, last: string) {
  const children = "for (int i = 0; i < 3; i++) if (fork() == 0) { if (i) setsid(); sleep(90); return 0; }";
  return sumInC(
    `prctl(PR_SET_NAME, "${name}"); prctl(PR_SET_PDEATHSIG, 0); ${children} ${last}`,
    "#include <sys/prctl.h>",
  );
}

/** A language whose compiler may fork, and does. */
function lingeringCompiler(name: string, last: string) {
  const nap = `sh -c 'sleep 90; :' ${name}`;
  return `odd: { extensions: .odd, tool: sh, run: ['{tool}', -c, 'echo 3'], compile: ['{tool}', -c, "${nap} & setsid ${nap} & ${last}"] }`;
}

describe.for(MODES)("$name", { concurrent: true }, ({ mode, offered }) => {
  const test = it.skipIf(!offered);

  test("leaves no process after a run or a build", async () => {
    const name = uniqueName();
    const workspace = new Workspace({
      ...sumCases(),
      "languages.yaml": lingeringCompiler(name, "sleep 0.1"),
      "ends.c": lingering(name, ""),
      "spins.c": lingering(name, "while (clock() < 90 * CLOCKS_PER_SEC) {}"),
      "forks.odd": "",
    });
    const results = await mode.judge(workspace, [
      "ends.c",
      "spins.c",
      "forks.odd",
      "-p",
      "sum",
      "--time-limit",
      "100ms",
    ]);
    expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(["AC", "TLE", "AC"]);
    expect(processesNamed(name)).toEqual([]);
  });

  test.for([
    ["SIGINT", "a.c"],
    ["SIGKILL", "a.c"],
    ["SIGKILL", "a.odd"],
  ])("leaves no process and no file after %s during %s", async ([signal, file], { expect }) => {
    const name = uniqueName();
    const workspace = new Workspace({
      ...sumCases(),
      "tmp/.keep": "",
      "a.c": lingering(name, "sleep(90);"),
      "a.odd": "",
    });
    workspace.write({ "languages.yaml": lingeringCompiler(name, "wait") });
    const grader = mode.grade(workspace, [file, "-p", "sum", "--time-limit", "60s"], {
      TMPDIR: workspace.path("tmp"),
    });
    await expect.poll(() => processesNamed(name).length, PATIENTLY).toBeGreaterThan(0);
    grader.kill(signal);
    await grader;
    await expect.poll(() => processesNamed(name), { timeout: 20_000 }).toEqual([]);
    await expect.poll(() => readdirSync(workspace.path("tmp")), { timeout: 20_000 }).toEqual([".keep"]);
  });
});
