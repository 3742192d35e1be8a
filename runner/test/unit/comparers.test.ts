import fc from "fast-check";
import { expect, it } from "vitest";
import { describeDifference, findDifference } from "../../src/compare/compare.ts";
import { Workspace } from "../support/workspace.ts";

const SEEDED = { seed: 2011, numRuns: 3000 };
const text = fc.string({
  unit: fc.constantFrom("a", "A", "1", " ", " ", "\t", "\r", "\n", "\n"),
  maxLength: 12,
});
/** Pairs that differ by a few edits, so that many are equal. */
const pair = fc
  .tuple(text, text, text, text)
  .map(([head, one, other, tail]) => [head + one.slice(0, 2) + tail, head + other.slice(0, 2) + tail]);

const MODELS = {
  exact: [{ kind: "exact" }, (value) => value],
  lines: [
    { kind: "lines" },
    (value) =>
      value
        .split("\n")
        .map((line) => line.replace(/[ \t\r]+$/, ""))
        .join("\n")
        .replace(/\n+$/, ""),
  ],
  tokens: [{ kind: "tokens" }, (value) => value.trim().split(/\s+/).join(" ")],
  "tokens in any case": [
    { kind: "tokens", ignoreCase: true },
    (value) => value.toLowerCase().trim().split(/\s+/).join(" "),
  ],
  "tokens with their spacing": [
    { kind: "tokens", ignoreCase: true, exactSpacing: true },
    (value) => value.toLowerCase(),
  ],
};

const differ = (answer, output, comparison = { kind: "lines" }) =>
  findDifference(Buffer.from(answer), Buffer.from(output), comparison);

it.for(Object.entries(MODELS))(
  "compares %s as a plain model of the rule does",
  ([, [comparison, normal]]) => {
    fc.assert(
      fc.property(
        pair,
        ([answer, output]) => !differ(answer, output, comparison) === (normal(answer) === normal(output)),
      ),
      SEEDED,
    );
  },
);

it.for(Object.entries(MODELS))("compares %s the same across the chunks of a file", ([, [comparison]]) => {
  const workspace = new Workspace();
  const property = fc.property(pair, fc.nat(12), (texts, shift) => {
    const [answer, output] = texts.map((value) => `${"1 2\n".repeat(65_536).slice(shift)}${value}`);
    workspace.write({ answer, output });
    expect(
      findDifference({ path: workspace.path("answer") }, { path: workspace.path("output") }, comparison),
    ).toEqual(differ(answer, output, comparison));
  });
  fc.assert(property, { ...SEEDED, numRuns: 12 });
});

it.for(["1 2\n3", "1 2  \n3\t\n", "1 2\r\n3\r\n", "\uFEFF1 2\n3\n", "1 2\n3\n\n \n"])(
  "forgives %j",
  (output) => {
    expect([differ("1 2\n3\n", output), differ(output, "1 2\n3\n")]).toEqual([undefined, undefined]);
  },
);

it.for([
  ["12\n3\n", 'line 1, column 2: expected "1 2", found "12"'],
  ["1\n2\n3\n", 'line 1, column 2: expected "1 2", found "1"'],
  ["\n1 2\n3\n", 'line 1, column 1: expected "1 2", found an empty line'],
  [" 1 2\n3\n", 'line 1, column 1: expected "1 2", found " 1 2"'],
  ["1 2", 'line 2, column 1: expected "3", found the end of the output'],
  ["1 2\n3\n\n4", 'line 4, column 1: expected the end of the output, found "4"'],
  ["1 2\n3\0", 'line 2, column 2: expected "3", found "3\\x00"'],
])("points to the first difference of %j", ([output, message]) => {
  expect(describeDifference(differ("1 2\n3\n", output))).toBe(message);
});

it("tells invalid bytes apart, and long integers", () => {
  expect(describeDifference(differ([0xff], [0xfe]))).toContain('expected "\\xff", found "\\xfe"');
  expect(differ("1000000000000000001", "1000000000000000002", { kind: "tokens" })).toBeDefined();
});

it("accepts a number exactly when it is within the tolerance", () => {
  const comparison = { kind: "tokens", tolerance: { absolute: 1e-3, relative: 0 } };
  const property = fc.property(
    fc.integer({ min: -1e7, max: 1e7 }),
    fc.integer({ min: -20, max: 20 }),
    (units, error) => {
      const [answer, output] = [units, units + error].map((value) => (value / 1e4).toFixed(4));
      return !differ(answer, output, comparison) === Math.abs(error) <= 10;
    },
  );
  fc.assert(property, SEEDED);
});

it("keeps only a window of a million wrong lines", () => {
  const { expected, output } = differ("1\n".repeat(1e6), `${"1\n".repeat(10)}${"2\n".repeat(1e6)}`);
  expect(output).toEqual({ firstLine: 9, focusLine: 11, lines: ["1", "1", "2", "2", "2"], more: true });
  expect(expected.lines).toHaveLength(5);
});

it.for([
  ["0.5000001 1.0000001 2.1\n", 'line 1, number 3: expected "2.0", found "2.1"'],
  ["0.5\n1.0\n2.1\n", 'line 3, number 1: expected "2.0", found "2.1"'],
  ["0.5 1.0 2.1\n", 'line 1, column 9: expected "0.5 1.0 2.0", found "0.5 1.0 2.1"'],
  ["0.5000000000001 1.0000000000001", 'line 1, number 3: expected "2.0", found the end of the line'],
])("names the wrong token of %j if others differ too, and harmlessly", ([output, message]) => {
  const comparison = { kind: "tokens", tolerance: { absolute: 1e-6, relative: 1e-6 } } as const;
  const difference = findDifference(Buffer.from("0.5 1.0 2.0\n"), Buffer.from(output), comparison);
  expect(describeDifference(difference, comparison)).toBe(message);
});
