import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { startInBackground } from "../../src/host/background.ts";
import { startsWithInclude } from "../../src/program/precompiled-header.ts";
import { PATIENTLY, processesNamed, uniqueName } from "../support/processes.ts";
import { sumCases, Workspace } from "../support/workspace.ts";

const INCLUDE = "#include <bits/stdc++.h>\n";
const MAIN = "int main() { int a, b; std::cin >> a >> b; std::cout << a + b; }";

it.for([
  [INCLUDE, true],
  [`// note\n/* more\n*/ \n#include<bits/stdc++.h>`, true],
  [`#define int long long\n${INCLUDE}`, false],
  [`#pragma GCC optimize("O3")\n${INCLUDE}`, false],
  [`// continued \\\n${INCLUDE}`, false],
  [`/* ${INCLUDE} */`, false],
  [MAIN, false],
])("uses the header for %j: %s", ([text, isUsed]) => {
  expect(startsWithInclude(text, "bits/stdc++.h")).toBe(isUsed);
});

it("ends a background process that hangs, and its children", async () => {
  const name = uniqueName();
  const { root } = new Workspace();
  const script = `cd ${root}; cp /bin/sh ${name}; mkfifo never; trap '' TERM; ./${name} -c 'read line < never'; :`;
  await startInBackground(["sh", "-c", script], 3000);
  await expect.poll(() => processesNamed(name), PATIENTLY).toHaveLength(3);
  await expect.poll(() => processesNamed(name), PATIENTLY).toHaveLength(0);
});

it("gives every program the verdict that it gets without the header", { timeout: 300_000 }, async () => {
  const programs = {
    "plain.cpp": INCLUDE + MAIN,
    "twice.cpp": INCLUDE + INCLUDE + MAIN,
    "macro-after.cpp": `${INCLUDE}#define int long long\nsigned main() { std::cout << sizeof(int) - 5; }`,
    "macro-before.cpp": `#define int long long\n${INCLUDE}signed main() { std::cout << 3; }`,
    "pragma-before.cpp": `#pragma GCC optimize("O3")\n${INCLUDE}${MAIN}`,
    "no-asserts.cpp": `#define NDEBUG\n${INCLUDE}int main() { assert(false); std::cout << 3; }`,
    "asserts.cpp": `${INCLUDE}int main() { assert(false); std::cout << 3; }`,
    "no-include.cpp": MAIN,
    "older.cpp": `${INCLUDE}using namespace std; int data[1] = {3}; int main() { cout << data[0]; }`,
  };
  const workspace = new Workspace({ ...sumCases(), ...programs });
  const judge = async (cache, GRADE_PRECOMPILE, names = Object.keys(programs)) => {
    const results = await workspace.jsonLines([...names, "-p", "sum"], {
      env: { GRADE_CACHE_DIR: workspace.path(cache), GRADE_PRECOMPILE },
    });
    return Object.fromEntries(results.map(({ submission, verdict }) => [submission, verdict]));
  };
  const headers = () =>
    readdirSync(workspace.path("with/entries")).filter((name) => /^header-\w+$/.test(name));
  workspace.write({ "first.cpp": `${INCLUDE}int main() {}` });
  await judge("with", "", ["first.cpp"]);
  const without = await judge("without", "0");
  expect(without).toMatchObject({
    "plain.cpp": "AC",
    "no-asserts.cpp": "AC",
    "asserts.cpp": "RE",
    "no-include.cpp": "CE",
    "older.cpp": "AC",
  });
  await expect.poll(headers, { timeout: 280_000 }).toHaveLength(1);
  expect(await judge("with", "")).toEqual(without);

  // With -H, the compiler marks a precompiled header that it took with "!".
  const folder = workspace.path(`with/entries/${headers()[0]}`);
  const { stderr } = await workspace.shell(
    `g++ -O2 -DONLINE_JUDGE -pthread -std=gnu++17 -isystem ${folder} -H -fsyntax-only plain.cpp`,
  );
  expect(stderr).toMatch(/^! .*stdc\+\+\.h\.gch/);
});
