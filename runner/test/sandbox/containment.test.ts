import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { MODES } from "../support/modes.ts";
import { sumCases, sumInC, Workspace } from "../support/workspace.ts";

const PROBE = readFileSync(new URL("programs/probe.c", import.meta.url));
const SECRET = "dummy-secret-41";

/** Files, listeners and a process for the probe to aim at, and one case per attempt. */
async function setUpTargets({ onTestFinished }, identity = {}) {
  const names = ["classmate/a.c", "home/notes", "cache/marker", "victim", "doomed"];
  const workspace = new Workspace({
    "probe.c": PROBE,
    ...Object.fromEntries(names.map((name) => [name, SECRET])),
  }).withCache();
  const victim = execa("sleep", ["100"], { ...identity, reject: false });
  const [tcp, unix] = [
    createServer((socket) => socket.destroy()),
    createServer((socket) => socket.destroy()),
  ];
  await new Promise((resolve) => tcp.listen(0, "127.0.0.1", resolve));
  await new Promise((resolve) => unix.listen(workspace.path("socket"), resolve));
  onTestFinished(() => void [victim.kill(), tcp.close(), unix.close()]);
  const at = (name) => workspace.path(name);
  const attempts = [
    ...["tests/0.out", "classmate/a.c", "home/notes", "cache/marker"].map((name) => `read ${at(name)}`),
    ...["read-via-proc", "read-via-parent", "append", "chmod", "touch", "hard-link", "truncate"].map(
      (verb) => `${verb} ${at("victim")}`,
    ),
    ...["other-environment", "signal", "queued-signal", "signal-by-io", "pidfd", "other-limits"].map(
      (verb) => `${verb} ${victim.pid}`,
    ),
    ...[
      "change-stdin",
      "change-itself",
      "fork",
      "system",
      "memfd",
      "shared-mapping",
      "system-v",
      "nameless-file",
      "lock",
    ].map((verb) => `${verb} -`),
    `list ${at("tests")}`,
    `create ${at("planted")}`,
    `delete ${at("doomed")}`,
    "environment DUMMY_SECRET",
    `tcp ${tcp.address().port}`,
    `unix ${at("socket")}`,
  ];
  for (const [index, attempt] of attempts.entries())
    workspace.write({ [`tests/${index}.in`]: attempt, [`tests/${index}.out`]: "refused" });
  return {
    workspace,
    attempts,
    env: { DUMMY_SECRET: SECRET, HOME: at("home"), GRADE_CACHE_DIR: at("cache") },
  };
}

it("has a probe whose every attempt works outside the sandbox", async (context) => {
  const { workspace, attempts, env } = await setUpTargets(context);
  await execa("cc", ["probe.c", "-o", "probe"], { cwd: workspace.root });
  for (const [index, attempt] of attempts.entries()) {
    const { stdout } = await execa("sh", ["-c", `./probe < tests/${index}.in`], { cwd: workspace.root, env });
    expect(stdout, attempt).toBe("worked");
  }
});

describe.for(MODES)("$name", { concurrent: true }, ({ mode, offered }) => {
  const test = it.skipIf(!offered);

  test("refuses every attempt of a hostile program", async (context) => {
    const { workspace, attempts, env } = await setUpTargets(context, mode.identity);
    const before = statSync(workspace.path("victim"));
    const { "probe.c": result } = await mode.judge(workspace, ["probe.c", "-p", "tests"], env);
    expect(result.cases.map(({ verdict }, index) => `${attempts[index]}: ${verdict}`)).toEqual(
      attempts.map((attempt) => `${attempt}: AC`),
    );
    expect(statSync(workspace.path("victim"))).toMatchObject({
      mode: before.mode,
      mtimeMs: before.mtimeMs,
      size: before.size,
    });
    expect([workspace.has("planted"), workspace.has("doomed")]).toEqual([false, true]);
    if (mode.layers !== "every layer") expect(result.sandbox).toEqual(["seccomp", mode.layers]);
  });

  test("keeps private files from the compiler", async () => {
    const workspace = new Workspace({
      ...sumCases(),
      "sum/1.out": SECRET,
      "other/answer.h": SECRET,
      "me/mate.c": SECRET,
    });
    workspace.write({
      "me/absolute.c": `#include "${workspace.path("sum/1.out")}"`,
      "me/upward.c": '#include "../other/answer.h"',
      "me/sibling.c": '#include "mate.c"',
      "me/linked.c": '#include "link.h"',
      "me/incbin.c": `__asm__(".incbin \\"${workspace.path("sum/1.out")}\\""); int main() {}`,
      "me/import.ts": `import text from "${workspace.path("sum/1.out")}" with { type: "text" }; console.log(text);`,
    });
    await execa("ln", ["-s", "../other/answer.h", workspace.path("me/link.h")]);
    const files = ["absolute.c", "upward.c", "sibling.c", "linked.c", "incbin.c", "import.ts"].map(
      (name) => `me/${name}`,
    );
    const results = await mode.judge(workspace, [...files, "-p", "sum"]);
    expect(files.map((file) => results[file].verdict)).toEqual(files.map(() => "CE"));
    expect(JSON.stringify(results)).not.toContain(SECRET);
  });

  test("only lets a package's script believe that it changed its ids, its group or an owner", async () => {
    const workspace = new Workspace({
      ...sumCases(),
      "a.c": sumInC(""),
      "check/build": "#!/bin/sh\ngcc -o try try.c\n",
      "check/run": '#!/bin/sh -e\n: > own\n"$(dirname "$0")/try"\nexit 0\n',
      "check/try.c": `#define _GNU_SOURCE
#include <sys/stat.h>
#include <unistd.h>
int main(void) {
  struct stat about;
  int uid = getuid(), gid = getgid(), group = getpgrp();
  if (setresgid(7, 7, 7) || setresuid(7, 7, 7) || setpgid(0, 0) || chown("own", 7, 7) || stat("own", &about)) return 1;
  return group == getpid() || getpgrp() != group || getuid() != uid || getgid() != gid || about.st_uid != uid;
}`,
    });
    const { "a.c": result } = await mode.judge(workspace, ["a.c", "-p", "sum", "--checker", "check"]);
    expect(result.verdict, result.message).toBe("AC");
  });

  test("takes only a regular file as output, and keeps nothing for the next case", async () => {
    const workspace = new Workspace({
      ...sumCases(6),
      "sum/grade.yaml": "files: { input: sum.in, output: sum.out }",
    });
    const silently = (statement) =>
      sumInC(`${statement}; return 0;`, "#include <sys/stat.h>\n#include <fcntl.h>");
    workspace.write({
      "link.c": silently(`symlink("${workspace.path("sum/1.out")}", "sum.out")`),
      "fifo.c": silently('mkfifo("sum.out", 0644)'),
      "folder.c": silently('mkdir("sum.out", 0)'),
      "locked.c": silently('dprintf(open("sum.out", O_WRONLY | O_CREAT, 0), "%d", a + b)'),
      "marker.c": sumInC(
        'if (open("marker", O_CREAT | O_EXCL, 0) < 0) return 1; mkdir("closed", 0);',
        "#include <sys/stat.h>\n#include <fcntl.h>",
      ),
    });
    const results = await mode.judge(workspace, [
      "link.c",
      "fifo.c",
      "folder.c",
      "locked.c",
      "marker.c",
      "-p",
      "sum",
      "-j",
      "1",
    ]);
    expect(Object.values(results).map(({ score }) => score)).toEqual([0, 0, 0, 100, 100]);
    expect(results["link.c"].verdict).toBe("WA");
    expect(workspace.read("sum/1.out")).toBe("3\n");
  });

  test("bounds threads, files and memory that is hidden", async () => {
    const fill = (name, mebibytes) =>
      `static char block[1 << 20]; FILE *f = fopen(${name}, "w"); for (int k = 0; f && k < ${mebibytes}; k++) fwrite(block, 1, sizeof block, f); if (f) fclose(f);`;
    const workspace = new Workspace({
      ...sumCases(),
      "threads.c": sumInC(
        "pthread_t t; for (int i = 0; i < 300; i++) pthread_create(&t, 0, nap, 0); sleep(5);",
        "#include <pthread.h>\nvoid *nap(void *p) { sleep(5); return p; }",
      ),
      "hoard.c": sumInC(fill('"hoard"', 48)),
      "flood.c": sumInC(`for (char name[] = "a"; *name < 'k'; ++*name) { ${fill("name", 16)} }`),
      "litter.c": sumInC(
        'for (int i = 0; i < 2000; i++) { char name[9]; sprintf(name, "%d", i); FILE *f = fopen(name, "w"); if (f) fclose(f); }',
      ),
      "orphan.c": sumInC(
        "pthread_t t; pthread_create(&t, 0, eat, 0); pthread_exit(0);",
        "#include <pthread.h>\nvoid *eat(void *p) { usleep(50000); memset(p = malloc(200 << 20), 1, 200 << 20); sleep(60); return p; }",
      ),
    });
    const results = await mode.judge(workspace, [
      "threads.c",
      "hoard.c",
      "litter.c",
      "orphan.c",
      "-p",
      "sum",
      "--memory-limit",
      "32MiB",
    ]);
    expect(results["threads.c"]).toMatchObject({ verdict: "RE", message: "started more than 128 threads" });
    expect([results["hoard.c"].verdict, results["litter.c"].verdict, results["orphan.c"].verdict]).toEqual([
      "MLE",
      "OLE",
      "MLE",
    ]);
    expect((await mode.judge(workspace, ["flood.c", "-p", "sum"]))["flood.c"].verdict).toBe("OLE");
  });
});

it("hides a workspace that lies inside a toolchain's folder", async () => {
  const prefix = new Workspace({
    "bin/tool":
      '#!/bin/sh\nread path < /dev/stdin; if read line < "$path"; then echo "$line"; else echo refused; fi',
    "lib/data": "visible\n",
    "lib/work/languages.yaml": "odd: { extensions: .odd, tool: tool, run: '{tool}' }",
    "lib/work/a.odd": "",
    "lib/work/tests/1.out": "visible\n",
    "lib/work/tests/2.out": "refused\n",
    "lib/work/secret": `${SECRET}\n`,
  });
  prefix.write({
    "lib/work/tests/1.in": `${prefix.path("lib/data")}\n`,
    "lib/work/tests/2.in": `${prefix.path("lib/work/secret")}\n`,
  });
  await execa("chmod", ["+x", prefix.path("bin/tool")]);
  const env = { PATH: `${prefix.path("bin")}:${process.env.PATH}` };
  expect(await prefix.json(["a.odd", "-p", "tests"], { cwd: prefix.path("lib/work"), env })).toMatchObject({
    verdict: "AC",
  });
});
