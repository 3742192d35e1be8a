import { readdirSync, rmSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { burn, sumInC, type Workspace } from "../support/workspace.ts";
import { HALF_RIGHT, RIGHT, school, summary, under, WRONG } from "./support.ts";

function stored(workspace: Workspace) {
  const names = workspace.has("results") ? readdirSync(workspace.path("results"), { recursive: true }) : [];
  return names
    .filter((name) => /-\w{10}\.json$/.test(name))
    .map((name) => `results/${name}`)
    .sort();
}

async function reused(workspace: Workspace, args: string[] = [], options = {}) {
  const { stderr } = await workspace.grade(["class", ...args], options);
  return Number(/reused (\d+)/.exec(stderr)[1]);
}

describe("a second run", () => {
  it("goes on after kill -9, and ends as an unbroken run does", async () => {
    const sources = [sumInC(burn(25)), sumInC(`${burn(25)} if (a > 1) b++;`), sumInC(`${burn(25)} abort();`)];
    const workspace = school(
      Object.fromEntries(
        Array.from({ length: 12 }, (_, index) => [`class/s${index}/sum.c`, sources[index % 3]]),
      ),
    );
    const run = workspace.grade(["class", "--jobs", "1"], { env: { TMPDIR: workspace.root } });
    await vi.waitFor(() => expect(stored(workspace).length).toBeGreaterThan(1), {
      timeout: 100_000,
      interval: 5,
    });
    run.kill("SIGKILL");
    expect((await run).signal).toBe("SIGKILL");
    const finished = stored(workspace).length;
    expect((await workspace.grade(["report"])).stderr).toContain("did not finish");

    const resumed = await workspace.jsonLines(["class"]);
    expect(resumed[0].stderr).toMatch(new RegExp(`Judging ${12 - finished} \\w+; reused ${finished} `));
    const unbroken = await workspace.jsonLines(["class", "--rejudge"]);
    expect(unbroken[0].stderr).toContain("reused 0");
    expect(summary(resumed)).toEqual(summary(unbroken));
    expect(summary(resumed).slice(0, 3)).toEqual(["s0 sum AC 100", "s1 sum WA 25", "s2 sum RE 0"]);
  });

  it("judges again just what changed", async () => {
    const workspace = school(
      under("class", {
        "al/sum.c": RIGHT,
        "bo/sum.c": sumInC("b += EXTRA;", '#include "own.h"'),
        "bo/own.h": "#define EXTRA 0\n",
        "cy/minus.c": WRONG,
      }),
    );
    expect([await reused(workspace), await reused(workspace)]).toEqual([0, 3]);
    expect(await reused(workspace.write({ "class/al/sum.c": HALF_RIGHT }))).toBe(2);
    expect(await reused(workspace.write({ "class/bo/own.h": "#define EXTRA 1\n" }))).toBe(2);
    expect(await reused(workspace.write({ "problems/sum/4.out": "7\n" }))).toBe(1);
    expect(summary(await workspace.jsonLines(["report"]))).toEqual([
      "al sum WA 75",
      "bo sum WA 25",
      "cy minus WA 0",
    ]);
    expect(await reused(workspace, ["--all"])).toBe(0);
    expect(await reused(workspace, ["--all", "--time-limit", "2s"])).toBe(0);
    expect(await reused(workspace, ["--all", "--time-limit", "2s", "--no-sandbox"])).toBe(0);
  });

  it("notices a change in what the problem's module imports", async () => {
    const workspace = school({
      "class/al/minus.c": RIGHT,
      "problems/minus/problem.ts":
        'import { message } from "./text.ts";\nexport default { explain: () => ({ message }) };\n',
      "problems/minus/text.ts": 'export const message = "old";\n',
    });
    expect([await reused(workspace), await reused(workspace)]).toEqual([0, 1]);
    workspace.write({ "problems/minus/text.ts": 'export const message = "new";\n' });
    expect((await workspace.json(["class"])).message).toContain("new");
  });

  it("notices a change in the checker", async () => {
    const workspace = school({
      "class/al/sum.c": WRONG,
      "problems/sum/grade.yaml": "checker: check.c\n",
      "problems/sum/check.c": "int main(void) { return 1; }\n",
    });
    expect([await reused(workspace), await reused(workspace)]).toEqual([0, 1]);
    workspace.write({ "problems/sum/check.c": "int main(void) { return 0; }\n" });
    expect((await workspace.json(["class"])).verdict).toBe("AC");
  });

  it("never reuses a judge error, or a compiler's timeout", async () => {
    const workspace = school({ "class/al/sum.c": sumInC("/* compiled by no other test */") });
    const stopped = await workspace.json(["class"], { env: { GRADE_COMPILE_TIME: "1ms" } });
    expect(stopped.verdict).toBe("CE");
    expect((await workspace.json(["class"])).verdict).toBe("AC");

    workspace.write({
      "languages.yaml":
        "lost:\n  extensions: [.lost]\n  tool: [no-such-tool]\n  run: ['{tool}', '{source}']\n",
      "class/bo/sum.lost": "",
    });
    await workspace.grade(["class"]);
    const { stdout, stderr, exitCode } = await workspace.grade(["class"]);
    expect([exitCode, stderr]).toEqual([3, "Judging 1 submission; reused 1 stored result."]);
    expect(stdout).toMatch(/Judge errors.*\n {2}class\/bo\/sum\.lost: .*no-such-tool/);
  });

  it("forgets a file that is gone, but nothing for a run on some cases", async () => {
    const workspace = school(
      under("class", { "al/sum.c": HALF_RIGHT, "bo/sum.c": RIGHT, "cy/sum.c": RIGHT }),
    );
    await workspace.grade(["class"]);
    rmSync(workspace.path("class/bo/sum.c"));
    await workspace.grade(["class"]);
    expect(summary(await workspace.jsonLines(["class", "--case", "1"]))).toEqual([
      "al sum AC 25",
      "cy sum AC 25",
    ]);
    expect(summary(await workspace.jsonLines(["report"]))).toEqual(["al sum WA 50", "cy sum AC 100"]);
  });
});

describe("stored results", () => {
  it("are what --json prints, from whichever folder the class is named", async () => {
    const workspace = school({ "class/al/sum.c": WRONG });
    await workspace.grade(["class"]);
    const { stdout, stderr } = await workspace.grade([".", "--json"], { cwd: workspace.path("class") });
    expect(stderr).toContain("reused 1");
    expect(stored(workspace).map((path) => workspace.read(path))).toEqual([`${stdout}\n`]);
  });

  it("are not believed once they are damaged", async () => {
    const workspace = school(
      under("class", { "al/sum.c": WRONG, "bo/sum.c": WRONG, "cy/sum.c": WRONG, "di/sum.c": WRONG }),
    );
    await workspace.grade(["class"]);
    const [al, bo, cy] = stored(workspace);
    workspace.write({
      [al]: workspace.read(al).replace('"score":0', '"score":100'),
      [bo]: workspace.read(bo).slice(0, 50),
      [cy.replace(/json$/, "meta")]: "null",
      "results/sum/foreign-0123456789.json": "[]",
      "results/classes/stray": "",
    });
    const report = await workspace.jsonLines(["report"]);
    expect(summary(report)).toEqual(["di sum WA 0"]);
    expect(report[0].stderr.match(/is left out/g)).toHaveLength(4);
    const again = await workspace.jsonLines(["class"]);
    expect(again[0].stderr).toContain("reused 1");
    expect(again.map(({ score }) => score)).toEqual([0, 0, 0, 0]);
  });

  it("of single files are reported too", async () => {
    const workspace = school({ "sum.c": HALF_RIGHT });
    expect(await workspace.grade(["report"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("no results"),
    });
    const { stdout } = await workspace.grade(["sum.c", "--json"]);
    expect((await workspace.grade(["report", "--json"])).stdout).toBe(stdout);
    expect((await workspace.grade(["report"])).stdout).toMatch(/1 {2}sum\.c +50 {2}50 WA/);
  });
});
