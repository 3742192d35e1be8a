import { cpSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { versionOf } from "../../src/host/paths.ts";
import { sumCases, sumInC, Workspace } from "../support/workspace.ts";

const entries = (workspace: Workspace, kind: string) =>
  readdirSync(workspace.path("cache/entries"))
    .filter((name) => name.startsWith(kind))
    .map((name) => workspace.path(`cache/entries/${name}`));
const ownCache = (workspace: Workspace, env = {}) => ({
  env: { GRADE_CACHE_DIR: workspace.path("cache"), ...env },
});

describe("the cache", () => {
  it("rebuilds when only a header, a flag or the text changes", async () => {
    const workspace = new Workspace({
      ...sumCases(),
      "a.c": sumInC("a += OFF + FLAG;", '#include "lib/outer.h"'),
    });
    workspace.write({
      "lib/outer.h": '#include "inner.h"',
      "lib/inner.h": "#define OFF 0",
      "languages.yaml": "c: { extraFlags: -DFLAG=0 }",
    });
    const { mtime } = statSync(workspace.path("a.c"));
    const verdictAfter = async (files) => {
      utimesSync(workspace.write(files).path("a.c"), mtime, mtime);
      return (await workspace.json(["a.c", "-p", "sum"])).verdict;
    };
    expect(await verdictAfter({})).toBe("AC");
    expect(await verdictAfter({ "lib/inner.h": "#define OFF 1" })).toBe("WA");
    expect(await verdictAfter({ "languages.yaml": "c: { extraFlags: -DFLAG=-1 }" })).toBe("AC");
    expect(await verdictAfter({ "a.c": workspace.read("a.c").replace("OFF + FLAG", "OFF - FLAG") })).toBe(
      "WA",
    );
  });

  it("serves graders that start together, reuses a build, and mends damage", async () => {
    const workspace = new Workspace({ ...sumCases(5), "a.c": sumInC() });
    const judge = () => workspace.json(["a.c", "-p", "sum"], ownCache(workspace));
    expect(await Promise.all([judge(), judge(), judge()])).toMatchObject(Array(3).fill({ verdict: "AC" }));
    const [program, another] = entries(workspace, "program");
    const built = statSync(join(program, "main"));
    await judge();
    expect([another, statSync(join(program, "main")).mtimeMs]).toEqual([undefined, built.mtimeMs]);
    writeFileSync(join(program, "main"), Buffer.alloc(built.size));
    writeFileSync(join(entries(workspace, "supervisor")[0], "supervisor"), "");
    writeFileSync(join(entries(workspace, "toolchain")[0], ".seal.json"), '{"facts');
    expect(await judge()).toMatchObject({ verdict: "AC" });

    const longAgo = new Date(Date.now() - 3_600_000);
    utimesSync(program, longAgo, longAgo);
    await workspace
      .write({ "b.c": sumInC(";") })
      .json(["b.c", "-p", "sum"], ownCache(workspace, { GRADE_CACHE_LIMIT: "1MiB" }));
    expect(entries(workspace, "program")).toEqual([expect.not.stringContaining(program)]);
  });

  it("takes no other program's build that was copied in its place", async () => {
    const workspace = new Workspace({ ...sumCases(), "right.c": sumInC(), "wrong.c": sumInC("a++;") });
    const judge = (file: string) => workspace.json([file, "-p", "sum"], ownCache(workspace));
    await judge("right.c");
    const [right] = entries(workspace, "program");
    await judge("wrong.c");
    const wrong = entries(workspace, "program").find((entry) => entry !== right);
    cpSync(right, wrong, { recursive: true });
    expect(await judge("wrong.c")).toMatchObject({ verdict: "WA" });
  });

  it("reads a build through after a restart, as a crash can lose bytes and leave the times", async () => {
    const workspace = new Workspace({ ...sumCases(), "a.c": sumInC() });
    const judge = () => workspace.json(["a.c", "-p", "sum"], ownCache(workspace));
    await judge();
    const inBuild = (name: string) => join(entries(workspace, "program")[0], name);
    writeFileSync(inBuild("main"), Buffer.alloc(statSync(inBuild("main")).size));
    const seal = JSON.parse(readFileSync(inBuild(".seal.json"), "utf8"));
    const versions = Object.keys(seal.fingerprints).map((name) => versionOf(inBuild(name)));
    writeFileSync(inBuild(".seal.json"), JSON.stringify({ ...seal, made: { at: 0, versions } }));
    expect(await judge()).toMatchObject({ verdict: "AC" });
  });

  it("is done without where it cannot be written", async () => {
    const workspace = new Workspace({ ...sumCases(), "a.c": sumInC(), cache: "a file in the way" });
    expect(await workspace.json(["a.c", "-p", "sum"], ownCache(workspace))).toMatchObject({ verdict: "AC" });
  });
});

describe("compile limits", () => {
  const doubling = (levels: number, leaf: string) =>
    `#define M0 ${leaf}\n${Array.from({ length: levels }, (_, n) => `#define M${n + 1} M${n} M${n}`).join("\n")}\nM${levels}\n`;

  it.for([
    ["time limit", doubling(32, ""), { GRADE_COMPILE_TIME: "500ms" }],
    ["memory limit", '#include "/dev/urandom"', { GRADE_COMPILE_MEMORY: "96MiB" }],
    ["size of its files", "char big[20 << 20] = {1}; int main() {}", { GRADE_COMPILE_FILES: "8MiB" }],
    ["on messages", `#define L "${"x".repeat(30_000)}"\n${doubling(12, "_Static_assert(0, L);")}`, {}],
    ["source is larger than 4 MiB", `//${"x".repeat(5 << 20)}\nint main() {}`, {}],
  ])("name the cause: %s", async ([cause, source, env]) => {
    const workspace = new Workspace({ ...sumCases(), "bomb.c": source, "next.c": sumInC() });
    await workspace.json(["next.c", "-p", "sum"]);
    const [bomb, next] = await workspace.jsonLines(["bomb.c", "next.c", "-p", "sum"], { env });
    expect(bomb).toMatchObject({ verdict: "CE", message: expect.stringContaining(cause) });
    expect(bomb.compilerOutput.length).toBeLessThan(20_000);
    expect(next.verdict).toBe("AC");
  });

  it("do not come from the problem, and a timeout is not remembered", async () => {
    const workspace = new Workspace({
      ...sumCases(),
      "a.cpp": `#include <bits/stdc++.h>\n// ${crypto.randomUUID()}\nint main() { std::cout << 3; }`,
    });
    const args = ["a.cpp", "-p", "sum", "--memory-limit", "16MB", "--time-limit", "100ms"];
    expect(await workspace.json(args, { env: { GRADE_COMPILE_TIME: "20ms" } })).toMatchObject({
      verdict: "CE",
    });
    expect(await workspace.json(args)).toMatchObject({ verdict: "AC" });
  });
});

it("shows the first compile errors under the user's own file name", async () => {
  const source = Array.from({ length: 2000 }, (_, line) => `int v${line} = missing${line};`).join("\n");
  const workspace = new Workspace({ ...sumCases(), "我的 $& file.CPP": source });
  const { message, compilerOutput } = await workspace.json(["我的 $& file.CPP", "-p", "sum"]);
  expect(message).toMatch(/^我的 \$& file\.CPP:1:10: error: 'missing0'/);
  expect(compilerOutput).not.toMatch(/main\.cpp|missing1999/);
  expect((await workspace.grade(["我的 $& file.CPP", "-p", "sum"])).stdout.split("\n").length).toBeLessThan(
    24,
  );
});
