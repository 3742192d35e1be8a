import { expect, test } from "vitest";
import { mutantsOf } from "../../mutants/mutate.ts";

test("a mutant changes one operator or constant", () => {
  expect(mutantsOf("\nif (x < -1) break;").map(({ name }) => name)).toEqual([
    "2: if (x <= -1) break;",
    "2: if (x < -2) break;",
    "2: if (x < 0) break;",
    "2: if (x < -1) continue;",
  ]);
  expect(mutantsOf("a = true;\nb = c;")).toEqual([{ name: "1: a = false;", source: "a = false;\nb = c;" }]);
});

test("comments, directives, strings, names and template brackets are left alone", () => {
  expect(mutantsOf('#define N 5\nvector<int> x1 = f("a < \\"1");  // 2 + 2')).toEqual([]);
});
