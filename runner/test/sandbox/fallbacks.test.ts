// The supervisor on a machine that lacks calls or compilers. .ci/check-systems repeats the verdict tests on such ones.
import { chmodSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { Scope } from "../../src/core/scope.ts";
import { MiB } from "../../src/core/units.ts";
import { readAll } from "../../src/host/data.ts";
import { blindSpots } from "../../src/sandbox/blind-spots.ts";
import { LAYERS, OPTIONAL_CALLS, TURNED_OFF, turnedOff } from "../../src/sandbox/capabilities.ts";
import { hindranceOf } from "../../src/sandbox/hindrance.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { Mode } from "../support/modes.ts";
import { PATIENTLY, processesNamed, uniqueName } from "../support/processes.ts";
import { sumCases, sumInC, Workspace } from "../support/workspace.ts";
import { SHELL_FOLDERS, shellRequest as shell } from "./requests.ts";

const scope = new Scope();
afterAll(() => {
  scope[Symbol.dispose]();
  vi.unstubAllEnvs();
});

function sandboxWithout(names: string) {
  vi.stubEnv("GRADE_SANDBOX_DISABLE", names);
  return new Sandbox({ jobs: 1, sandbox: false });
}

it.for(["seccomp", ...OPTIONAL_CALLS, "subreaper,pidfd"])("runs a program without %s", async (names) => {
  const sandbox = sandboxWithout(names);
  onTestFinished(() => sandbox.close());
  const stdin = Buffer.alloc(MiB, "abc");
  const report = await sandbox.run(shell("cat; exit 7", { stdin }), { scope });
  expect([report.exitCode, readAll(report.stdout).equals(stdin)]).toEqual([7, true]);
  const { missing } = await sandbox.probe();
  for (const name of names.split(",")) expect(missing[name]).toBe(TURNED_OFF);
});

// Without clone there are no namespaces.
it.skipIf(!new Mode("an ordinary user", "landlock").isOffered()).for(["memfd", "clone", "proc,pidfd"])(
  "still confines a program without %s",
  async (names) => {
    vi.stubEnv("GRADE_SANDBOX_DISABLE", names);
    const sandbox = new Sandbox({ jobs: 1 });
    onTestFinished(() => sandbox.close());
    const secret = new Workspace({ secret: "leaked" }).path("secret");
    const request = shell(`echo changed > /dev/stdin; cat /dev/stdin ${secret}`, {
      stdin: Buffer.from("input"),
      readable: sandbox.expose(SHELL_FOLDERS),
    });
    expect(String((await sandbox.run(request, { scope })).stdout)).toBe("input");
  },
);

it.skipIf(process.platform !== "linux").for(["", "namespaces", "landlock", "seccomp"])(
  "gives a large stdin that can be opened again but not changed, without %j",
  async (names) => {
    vi.stubEnv("GRADE_SANDBOX", "optional");
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("GRADE_SANDBOX_DISABLE", names);
    const sandbox = new Sandbox({ jobs: 1 });
    onTestFinished(() => sandbox.close());
    const input = "a".repeat(2 * MiB);
    const workspace = new Workspace({ input });
    const request = shell("chmod u+w /dev/stdin; echo changed > /dev/stdin; cat /dev/stdin", {
      stdin: { path: workspace.path("input") },
      readable: sandbox.expose(SHELL_FOLDERS),
    });
    const { stdout } = await sandbox.run(request, { scope });
    expect([String(readAll(stdout)) === input, workspace.read("input") === input]).toEqual([true, true]);
  },
);

it("drops a layer that depends on a missing call, and says so", async () => {
  vi.stubEnv("GRADE_SANDBOX_DISABLE", "no-new-privs");
  const sandbox = new Sandbox({ jobs: 1 });
  onTestFinished(() => sandbox.close());
  expect(await sandbox.probe()).toMatchObject({
    layers: [],
    missing: Object.fromEntries(LAYERS.map((layer) => [layer, "it needs no-new-privs"])),
  });
  await expect(sandbox.run(shell(":"), { scope })).rejects.toThrow(/no sandbox/);
});

it("refuses to turn off what it does not know", () => {
  vi.stubEnv("GRADE_SANDBOX_DISABLE", "pidfd,secomp");
  expect(() => turnedOff(true)).toThrow(/takes seccomp, .* and all, not "secomp"/);
});

const DOZE =
  "for (let n = 0; n < 4e4; n++) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.5)";

describe("with everything off", () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = sandboxWithout("all");
    await sandbox.probe();
  });
  afterAll(() => sandbox.close());

  it("claims no layer", async () => {
    const { layers, missing } = await sandbox.probe();
    expect([layers, Object.keys(missing).sort()]).toEqual([[], [...LAYERS, ...OPTIONAL_CALLS].sort()]);
  });

  // None of these ends within its limit by itself, so each is stopped while it runs.
  it.for([
    ["cpu", "while :; do :; done", { cpuMs: 50 }],
    ["wall", "exec sleep 20", { wallMs: 50 }],
    ["wall", `exec '${process.execPath}' -e '${DOZE}'`, { wallMs: 300 }],
    ["wall", "kill -STOP $$", { wallMs: 300 }],
    ["memory", "x=$(yes | head -c 40000000); exec sleep 20", { memoryBytes: 20 * MiB }],
    ["output", "head -c 9000000 /dev/zero; exec sleep 20", {}],
    ["scratch", "for n in $(seq 150); do : > $n; done; exec sleep 20", {}],
  ])("stops for %s: %s", async ([stoppedFor, script, limits]) => {
    const report = await sandbox.run(shell(script, limits), { scope });
    expect(report).toMatchObject({ stoppedFor, signal: 9 });
    expect(report.memoryBytes).toBeGreaterThan(limits.memoryBytes ?? 0);
    expect(report.cpuMs).toBeGreaterThan(limits.cpuMs ?? 0);
  });

  it("ends the whole process group", async () => {
    const name = uniqueName();
    const script = `sh -c ': > up; sleep 90; :' ${name} & until [ -e up ]; do sleep 0.01; done`;
    expect(await sandbox.run(shell(script), { scope })).toMatchObject({ exitCode: 0 });
    await expect.poll(() => processesNamed(name), PATIENTLY).toEqual([]);
  });

  it("tells an interactor of the end only once it waits, and counts what was never read", async () => {
    const converse = (submission, interactor) =>
      sandbox.converse(shell(submission), shell(interactor), { scope });
    expect(await converse("echo 41", "read n; read more || exit $n")).toMatchObject({
      submission: { unheardBytes: 0 },
      interactor: { exitCode: 41, inputClosed: true },
    });
    expect(await converse("printf 'a\\nbcde'; read end", "read n")).toMatchObject({
      submission: { saidBytes: 6, unheardBytes: 4 },
    });
  });

  it("takes a failed start for its own fault", async () => {
    const run = sandbox.run(shell("", { argv: ["/bin/absent"] }), { scope });
    await expect(run).rejects.toThrow(/cannot execute \/bin\/absent/);
  });
});

describe("on a system that caps the stack", () => {
  const hardLimits = { "stack-ceiling": 64 * MiB };
  const crashWith = (memoryBytes) =>
    hindranceOf(shell(""), { signal: 11, memoryBytes, stderr: Buffer.alloc(0) }, hardLimits, false);

  it("blames the system only for a crash with the stack full", () => {
    expect([crashWith(65 * MiB), crashWith(2 * MiB)]).toEqual([
      expect.stringContaining("at 64 MiB"),
      undefined,
    ]);
  });

  it("adds a note only to the verdicts that the system may have caused", () => {
    const notesOn = (verdict) =>
      blindSpots([verdict], { layers: [], missing: { "small-pages": "no" }, hardLimits });
    expect(["AC", "TLE", "RE", "MLE"].map(notesOn)).toEqual([
      [],
      [],
      [expect.stringContaining("caps the stack at 64 MiB")],
      [expect.stringContaining("large blocks")],
    ]);
  });
});

describe("with a cc that cannot build the supervisor first on PATH", () => {
  function judgeWith(rest: string) {
    const workspace = new Workspace({
      ...sumCases(),
      "a.c": sumInC(),
      "old/cc": "#!/bin/sh\necho 'linux/seccomp.h: No such file' >&2; exit 1\n",
      "dud/cc": `#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done; /bin/cp /bin/false "$2"\n`,
    });
    for (const name of ["old/cc", "dud/cc"]) chmodSync(workspace.path(name), 0o755);
    const env = {
      PATH: `${workspace.path("old")}:${workspace.path("dud")}:${rest}`,
      GRADE_CACHE_DIR: workspace.path("cache"),
      GRADE_SANDBOX_DISABLE: "",
    };
    return workspace.grade(["a.c", "-p", "sum"], { env });
  }

  it("goes on to one whose build works", async () => {
    expect(await judgeWith(process.env.PATH)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("AC"),
    });
  });

  it("names all that it tried if none does", async () => {
    expect(await judgeWith("")).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/old\/cc \(nor with \S+dud\/cc\):\s+linux\/seccomp.h/),
    });
  });
});
