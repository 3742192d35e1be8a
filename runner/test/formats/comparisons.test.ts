import { expect, it } from "vitest";
import { findDifference } from "../../src/compare/compare.ts";
import { stockChecker } from "../../src/compare/stock.ts";

const accepts = (comparison, answer: string, output: string) =>
  findDifference(Buffer.from(answer), Buffer.from(output), comparison) === undefined;

it.each([
  ["wcmp", "a b\n", ["a\nb", " a  b "], ["a B", "a", "a b c"]],
  [
    "ncmp",
    "1000000000000000001 0",
    ["1000000000000000001\n0"],
    ["1000000000000000002 0", "+1000000000000000001 0"],
  ],
  ["uncmp", "1 2 2", ["2 1 2", "2\n2\n1\n"], ["1 1 2", "1 2", "1 2 2 2", ""]],
  ["lcmp", "a b\nc\n", ["a  b \r\nc", "a b\nc\n\n"], ["a\nb c", "a b c", "a b\n\nc", "a b"]],
  ["fcmp", "a b\nc\n", ["a b\r\nc", "a b\nc\n \n"], ["a b \nc\n", "a b\nc ", "a  b\nc"]],
  ["nyesno", "YES\nNO", ["yes No"], ["yes yes", "y n"]],
  ["rcmp4", "1000 0", ["1000.09 -0.0001", "1e3 -0"], ["1000.2 0", "1000 0.0002"]],
  ["rcmp6", "16", ["16.00001"], ["nan", "inf", "1e400", "0x10", "16abc", ""]],
  ["acmp", "1000", ["1000.000001"], ["1000.00001"]],
])("%s tells right outputs from wrong ones", (name, answer, right, wrong) => {
  expect([...right, ...wrong].filter((output) => accepts(stockChecker(name), answer, output))).toEqual(right);
});

it("forgives only CR and the last newline when lines are strict", () => {
  const strict = { kind: "lines", exactBlanks: true, exactEnd: true };
  const outputs = ["a\nb", "a\r\nb\r\n", "a\nb\n\n", "a \nb\n", "a\n"];
  expect(outputs.filter((output) => accepts(strict, "a\nb\n", output))).toEqual(outputs.slice(0, 2));
});

it("lets no finite number match an infinite answer", () => {
  expect(["0", "1e308", "inf"].filter((output) => accepts(stockChecker("rcmp6"), "1e400", output))).toEqual(
    [],
  );
});

it("holds an integer answer to its digits under a tolerance, if asked to", () => {
  const within = (exactIntegers) => ({
    kind: "tokens",
    tolerance: { absolute: 1e-6, relative: 1e-6, exactIntegers },
  });
  expect(accepts(within(true), "1000000000000000001", "1000000000000000002")).toBe(false);
  expect(accepts(within(false), "1000000000000000001", "1000000000000000002")).toBe(true);
});
