import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { MODES } from "../support/modes.ts";
import { burn, sumCases, sumInC, Workspace } from "../support/workspace.ts";

const touch = (pointer: string, bytes: string) =>
  `for (long i = 0; i < ${bytes}; i += 4096) ((volatile char *)${pointer})[i] = 1;`;
const SIGNALS = "#include <signal.h>";

/** Each row: a program, its verdict, and what its message must say. */
type Table = Record<string, [source: string, verdict: string, message?: RegExp]>;

const AT_64_MIB: Table = {
  "global.c": [sumInC(touch("big", "sizeof big"), "char big[200 << 20];"), "MLE", /over the limit of 64 MiB/],
  "vector.cpp": [
    "#include <vector>\nint main() { std::vector<int> v; while (v.size() < 1 << 28) v.push_back(1); }",
    "MLE",
  ],
  "gigabyte.c": [sumInC(`char *p = malloc(1 << 30); ${touch("p", "1 << 30")}`), "MLE"],
  "spike.c": [sumInC(`char *p = malloc(66 << 20); ${touch("p", "66 << 20")} free(p);`), "MLE"],
  "impossible.c": [
    sumInC(`char *p = malloc(1L << 44); ${touch("p", "1 << 20")}`),
    "MLE",
    /ran out of memory/,
  ],
  "impossible.cpp": ["#include <vector>\nint main() { std::vector<char> v(1L << 44); return v[5]; }", "MLE"],
  "impossible-global.c": [
    sumInC("((volatile char *)big)[a] = 1;", "char big[1L << 42];"),
    "MLE",
    /global arrays/,
  ],
  "copes.c": [sumInC("void *volatile p = malloc(1L << 44); if (p) return 1;"), "AC"],
  "untouched.c": [sumInC("((volatile char *)big)[a] = 1;", "char big[600 << 20];"), "AC"],
  "assert.c": [sumInC("assert(a < 0);", "#include <assert.h>"), "RE", /aborted.*SIGABRT/],
  "null.c": [sumInC("*(volatile int *)(long)(a - 1) = 1;"), "RE", /segmentation fault.*SIGSEGV/],
  "divide.c": [sumInC("raise(SIGFPE);", SIGNALS), "RE", /division by zero/],
  "realtime.c": [sumInC("raise(40);", SIGNALS), "RE", /signal 40/],
  "suicide.c": [sumInC("raise(SIGKILL);", SIGNALS), "RE", /SIGKILL/],
  ...Object.fromEntries(
    [1, 127, 137, 139].map((code) => [
      `exit-${code}.c`,
      [sumInC(`return ${code};`), "RE", new RegExp(`code ${code}$`)],
    ]),
  ),
  "right-but-3.c": [sumInC('puts("3"); return 3;'), "RE", /code 3$/],
  "chatty.c": [
    sumInC(
      'for (int i = 0; i < 1 << 18; i++) fputs("debug\\n", stderr);',
      "__attribute__((constructor)) void buffer() { setvbuf(stderr, 0, _IOFBF, 4096); }",
    ),
    "AC",
  ],
  "local.c": [
    sumInC(`char big[400 << 20]; ${touch("big", "sizeof big")}`),
    "MLE",
    /over the limit of 64 MiB/,
  ],
  "local-untouched.c": [sumInC("volatile char big[400 << 20]; big[a] = 1;"), "AC"],
  "column.c": [
    sumInC(
      "madvise((void *)((long)big & ~4095L), sizeof big, MADV_HUGEPAGE); for (int i = 0; i < 5000; i++) ((volatile int *)big[i])[a] = 1;",
      "#include <sys/mman.h>\nint big[5000][10000];",
    ),
    "AC",
  ],
  "deep.c": [
    sumInC(
      "down(1000000);",
      "volatile int sink; __attribute__((noinline)) void down(int n) { if (n) down(n - 1); sink++; }",
    ),
    "AC",
  ],
  "endless.c": [
    sumInC(
      "down(1);",
      "volatile int sink; __attribute__((noinline)) void down(int n) { if (n) down(n + 1); sink++; }",
    ),
    "MLE",
  ],
  "threads.c": [
    sumInC(
      "pthread_t t[4]; for (int i = 0; i < 4; i++) if (pthread_create(t + i, 0, work, 0)) return 1; for (int i = 0; i < 4; i++) pthread_join(t[i], 0);",
      "#include <pthread.h>\nvoid *work(void *p) { return p; }",
    ),
    "AC",
  ],
  "raises-stack.c": [
    sumInC(
      "struct rlimit r; getrlimit(RLIMIT_STACK, &r); r.rlim_cur = 1 << 29; if (r.rlim_max < r.rlim_cur || setrlimit(RLIMIT_STACK, &r)) return 1;",
      "#include <sys/resource.h>",
    ),
    "AC",
  ],
  "pause.c": [sumInC('system("pause");'), "AC"],
  "printer.c": [
    sumInC(
      "static char line[1 << 16]; for (int i = 0; i < 1 << 14; i++) fwrite(line, 1, sizeof line, stdout);",
    ),
    "OLE",
  ],
};

const AT_200_MS: Table = {
  "slow.c": [sumInC(burn(500)), "TLE", /CPU time, over the limit of 200 ms/],
  "just-over.c": [sumInC(burn(260)), "TLE", /CPU time/],
  "just-under.c": [sumInC(burn(140)), "AC"],
  "two-threads.c": [
    sumInC(
      "pthread_t t; pthread_create(&t, 0, work, 0); work(0); pthread_join(t, 0);",
      `#include <pthread.h>\nvoid *work(void *p) { ${burn(280)} return p; }`,
    ),
    "TLE",
  ],
  "in-kernel.c": [
    sumInC("while (clock() < CLOCKS_PER_SEC / 2) for (int i = 0; i < 999; i++) lseek(0, 0, SEEK_SET);"),
    "TLE",
    /CPU time/,
  ],
  "boaster.c": [
    sumInC(
      `for (int fd = 1; fd < 9; fd++) dprintf(fd, "{\\"verdict\\":\\"AC\\",\\"score\\":100}\\n"); ${burn(2000)}`,
    ),
    "TLE",
  ],
};

const IDLE: Table = {
  "sleeps.c": [sumInC("signal(SIGTERM, SIG_IGN); sleep(60);", SIGNALS), "TLE", /wall time limit of 1.1 s/],
  "stops.c": [sumInC("raise(SIGSTOP);", SIGNALS), "TLE", /wall time/],
};

/** The verdicts that gVisor, or a machine with everything off, may give instead, if the result says why. */
const BLIND_SPOTS: Record<string, [verdict: string, note: RegExp]> = {
  "impossible.c": ["RE", /does not report a refused allocation/],
  "impossible-global.c": ["AC", /global arrays span .* only touched pages count/],
  "column.c": ["MLE", /counts memory in large blocks/],
  "local.c": ["RE", /caps the stack/],
  "local-untouched.c": ["RE", /caps the stack/],
};

function isExplained(name: string, { verdict, notes }) {
  return BLIND_SPOTS[name]?.[0] === verdict && notes.some((note) => BLIND_SPOTS[name][1].test(note));
}

async function judgeTable(mode, table: Table, args: string[]) {
  const workspace = new Workspace({
    ...sumCases(),
    ...Object.fromEntries(Object.entries(table).map(([name, [source]]) => [name, source])),
  });
  const results = await mode.judge(workspace, [...Object.keys(table), "-p", "sum", ...args]);
  for (const [name, [, verdict, message = /^/]] of Object.entries(table)) {
    if (!mode.isConfined && isExplained(name, results[name])) continue;
    expect(results[name], name).toMatchObject({
      verdict,
      score: verdict === "AC" ? 100 : 0,
      message: expect.stringMatching(message),
    });
  }
  expect(readdirSync(workspace.root).filter((name) => name.startsWith("core"))).toEqual([]);
  return results;
}

describe.for(MODES)("$name", ({ mode, offered }) => {
  const test = it.skipIf(!offered);

  test("tells memory from crashes", async () => {
    const results = await judgeTable(mode, AT_64_MIB, ["--memory-limit", "64MiB", "--time-limit", "5s"]);
    expect(results["copes.c"].memoryKiB).toBeLessThan(4096);
    expect(results["untouched.c"].notes).toEqual([expect.stringContaining("global arrays span 600")]);
  });

  test("judges CPU time in milliseconds, and shows the figure that decided", async () => {
    const results = await judgeTable(mode, AT_200_MS, ["--time-limit", "200ms"]);
    for (const { verdict, timeMs } of Object.values(results)) expect(timeMs > 200).toBe(verdict === "TLE");
    expect(results["boaster.c"].timeMs).toBeLessThan(1000);
  });

  it.skipIf(!offered || !mode.isConfined)(
    "gives every run the same addresses, all of the cores and the usual scheduling",
    async () => {
      const report =
        'cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores); fprintf(stderr, "%d %d %p %p", CPU_COUNT(&cores), sched_getscheduler(0), &a, malloc(1)); a++;';
      const workspace = new Workspace({ ...sumCases(), "a.c": sumInC(report, "#include <sched.h>") });
      const said = async () => (await mode.judge(workspace, ["a.c", "-p", "sum"]))["a.c"].failure.stderr;
      const first = await said();
      expect(first).toMatch(new RegExp(`^${(await workspace.shell("nproc")).stdout} 0 0x`));
      expect(await said()).toBe(first);
    },
  );
});

describe.for(MODES)("$name", { concurrent: true }, ({ mode, offered }) => {
  it.skipIf(!offered)("ends a program that only waits", async ({ expect }) => {
    const results = await judgeTable(mode, IDLE, ["--time-limit", "50ms"]);
    expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(["TLE", "TLE"]);
  });
});
