// From an edit to its verdict, against the compiler alone.
import { setTimeout } from "node:timers/promises";
import { remove } from "../src/host/temporary.ts";
import { deskWith } from "./judging.ts";
import { type Desk, ms, report, type Target } from "./measure.ts";

const HEADER_WAIT_MS = 120_000;
/** Three earn a header. --debug needs two headers, which are built in turn. */
const EDITS_TO_WARM = 4;
const DEBUG_FLAGS =
  "-Wall -Wextra -DLOCAL -g -O0 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_DEBUG";

const LIBRARY = {
  "library/contest/all": '#include "contest/fenwick.hpp"\n#include "contest/modular.hpp"\n',
  "library/contest/fenwick.hpp": `#pragma once
#include <cassert>
#include <vector>
template <class T> struct Fenwick {
  std::vector<T> sums;
  explicit Fenwick(int size) : sums(size + 1) {}
  void add(int at, T value) { assert(at >= 0); for (at++; at < int(sums.size()); at += at & -at) sums[at] += value; }
  T before(int end) const { T sum = 0; for (; end > 0; end -= end & -end) sum += sums[end]; return sum; }
};
`,
  "library/contest/modular.hpp": `#pragma once
#include <numeric>
template <int M> struct Modular {
  long long value;
  Modular operator*(Modular other) const { return {value * other.value % M}; }
};
`,
  "debug.h": `#pragma once
#include <iostream>
template <class... T> void debug(const T &...values) { ((std::cerr << values << ' '), ...); }
`,
};

interface Sample {
  readonly preamble: string;
  /** Prints a + b with what the preamble brings. */
  readonly work: string;
  readonly flags?: string;
}

const SAMPLES: Readonly<Record<string, Sample>> = {
  pragmas: {
    preamble: `#pragma GCC optimize("O3,unroll-loops")
${process.arch === "x64" ? '#pragma GCC target("avx2,bmi,bmi2,popcnt")' : ""}
#include <bits/stdc++.h>
using namespace std;`,
    work: "vector<long long> both{a, b}; cout << accumulate(both.begin(), both.end(), 0LL);",
  },
  pb_ds: {
    preamble: `#define _USE_MATH_DEFINES
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
using namespace __gnu_pbds;
using Ranked = tree<ll, null_type, less<ll>, rb_tree_tag, tree_order_statistics_node_update>;`,
    work: "Ranked sums; sums.insert(a + b); cout << *sums.find_by_order(0);",
  },
  library: {
    preamble: `#include <bits/stdc++.h>
#include <contest/all>
using namespace std;
#ifdef LOCAL
#include "debug.h"
#else
#define debug(...)
#endif`,
    work: "Fenwick<long long> tree(2); tree.add(0, a); tree.add(1, b); debug(a); cout << tree.before(2);",
    flags: "-I library",
  },
};

/** A header's build must not run beside anything that is timed. */
async function untilIdle(desk: Desk): Promise<void> {
  const isBuilding = async (): Promise<boolean> =>
    (await desk.run('ls "$GRADE_CACHE_DIR/entries"')).includes(".claim");
  for (const deadline = Date.now() + HEADER_WAIT_MS; await isBuilding(); await setTimeout(200)) {
    if (Date.now() > deadline) throw new Error("the precompiled header was not built");
  }
}

export async function warmUp(): Promise<void> {
  const desk = deskWith(1);
  await desk.run("grade a.cpp -p cases1");
  await untilIdle(desk);
}

function editAndJudge(flags = ""): string {
  return `echo "// $RANDOM$RANDOM" >> a.cpp; grade a.cpp -p cases10 ${flags}`;
}

export async function edited(): Promise<void> {
  const [grade, compiler] = await deskWith(10).time([editAndJudge(), "g++ -O2 a.cpp -o a"], 7);
  const details = `grade ${ms(grade)}, g++ -O2 ${ms(compiler)}`;
  report({
    name: "edit to verdict, 10 cases",
    figure: grade / compiler,
    unit: "of g++",
    details,
    bound: "most",
    must: 0.5,
    aim: 0.35,
  });
}

async function timeSamples(
  ownFlags: string,
  compilerFlags: string,
  target: Pick<Target, "name" | "must" | "aim">,
): Promise<void> {
  const timings: { ratio: number; peakKiB: number; said: string }[] = [];
  for (const [name, { preamble, work, flags = "" }] of Object.entries(SAMPLES)) {
    const program = `${preamble}\nint main() { long long a, b; cin >> a >> b; ${work} }\n`;
    // Each sample is another contestant. In one cache, their headers together would pass its limit.
    const desk = deskWith(10).withOwnCache();
    desk.write({ ...LIBRARY, "a.cpp": program });
    const edit = editAndJudge(`${flags} ${ownFlags}`);
    for (let count = 0; count < EDITS_TO_WARM; count++) {
      await desk.run(edit);
      await untilIdle(desk);
    }
    const [grade, compiler] = await desk.time([edit, `g++ ${compilerFlags} ${flags} a.cpp -o a`], 15);
    const peakKiB = Number(await desk.run(`export NODE_OPTIONS='--require ./peak.cjs'; ${edit} | tail -1`));
    timings.push({
      ratio: grade / compiler,
      peakKiB,
      said: `${name}: grade ${ms(grade)}, g++ ${ms(compiler)}`,
    });
    remove(desk.root);
  }
  report({
    ...target,
    figure: Math.max(...timings.map(({ ratio }) => ratio)),
    unit: "of g++, at worst",
    details: timings.map(({ said }) => said).join("; "),
    bound: "most",
  });
  report({
    name: target.name,
    figure: Math.max(...timings.map(({ peakKiB }) => peakKiB)) / 1024,
    unit: "MiB",
    details: "the grader's peak resident memory",
    bound: "most",
    must: 150,
  });
}

export function preamble(): Promise<void> {
  return timeSamples("", "-O2", { name: "edit to verdict, with a preamble", must: 0.4, aim: 0.25 });
}

export function preambleDebug(): Promise<void> {
  return timeSamples("--debug", DEBUG_FLAGS, { name: "edit to verdict, with --debug", must: 0.5, aim: 0.3 });
}
