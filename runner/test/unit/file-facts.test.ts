import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Scope } from "../../src/core/scope.ts";
import { readAll } from "../../src/host/data.ts";
import { CLOCK_GRAIN_MS } from "../../src/host/file-facts.ts";
import { Workspace } from "../support/workspace.ts";

const PADDING = " ".repeat(2 ** 20);
let workspace: Workspace;
let path: string;
let reads: number;

/** Always of the same size, and with the same time of modification. */
function save(letter: string) {
  const before = statSync(path, { throwIfNoEntry: false })?.ctimeMs;
  for (let now = before; now === before || Number.isInteger(now); now = statSync(path).ctimeMs) {
    writeFileSync(path, letter + PADDING);
    utimesSync(path, 1, 1);
  }
}

function letTimePass() {
  vi.setSystemTime(Date.now() + 100 * CLOCK_GRAIN_MS);
}

function firstLetter(file) {
  reads++;
  return readAll(file).toString("latin1", 0, 1);
}

/** As a new process has it. */
async function afresh() {
  await setImmediate();
  vi.resetModules();
  return import("../../src/host/file-facts.ts");
}

const fact = async (workOut = firstLetter) => (await afresh()).factOfFile("letter", path, workOut);

async function derive(scope: Scope) {
  const target = workspace.path(crypto.randomUUID());
  scope.defer(() => rmSync(target));
  (await afresh()).deriveFile("copy", path, target, () => writeFileSync(target, firstLetter({ path })));
  return target;
}

async function derived() {
  using scope = new Scope();
  return workspace.read(await derive(scope));
}

beforeEach(() => {
  workspace = new Workspace();
  path = workspace.path("data");
  reads = 0;
  vi.stubEnv("GRADE_CACHE_DIR", workspace.path("cache"));
  save("a");
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

const KINDS = [
  ["a fact", fact],
  ["a derived file", derived],
] as const;

it.for(KINDS)("keeps %s from one process to the next, until the file changes", async ([, ask]) => {
  letTimePass();
  expect([await ask(), await ask(), reads]).toEqual(["a", "a", 1]);
  save("b");
  expect([await ask(), await ask(), reads]).toEqual(["b", "b", 2]);
  expect(readdirSync(workspace.path("cache/entries"))).toHaveLength(1);
});

it.for(KINDS)("does not keep %s while a change might not show in the file's times", async ([, ask]) => {
  vi.setSystemTime(statSync(path).ctimeMs + CLOCK_GRAIN_MS - 1);
  expect([await ask(), await ask(), reads]).toEqual(["a", "a", 2]);
});

it("keeps nothing of a file that changed while it was read", async () => {
  letTimePass();
  await fact((file) => {
    const letter = firstLetter(file);
    save("b");
    return letter;
  });
  expect(readdirSync(workspace.path("cache/entries"))).toEqual([]);
  expect(await fact()).toBe("b");
});

it("makes a damaged copy again, and hands out one that outlasts the cache", async () => {
  letTimePass();
  await derived();
  await setImmediate();
  const [entry] = readdirSync(workspace.path("cache/entries"));
  workspace.write({ [`cache/entries/${entry}/file`]: "x" });
  expect(await derived()).toBe("a");
  using scope = new Scope();
  const target = await derive(scope);
  rmSync(workspace.path("cache"), { recursive: true });
  expect([workspace.read(target), reads]).toEqual(["a", 2]);
});
