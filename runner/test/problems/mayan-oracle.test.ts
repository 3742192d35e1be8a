import { Random } from "grade/author";
import { describe, expect, test } from "vitest";
import { formatPuzzle, parsePuzzle } from "../../../problems/mayan/format.ts";
import mayan from "../../../problems/mayan/problem.ts";
import { solve } from "../../../reference/mayan.ts";
import { casesOf, isValid, lines, range } from "./cases.ts";
import { solveNaively } from "./naive-mayan.ts";

/** The naive solver tries about two moves a block at each of n levels. */
function isAffordable(input, moves) {
  const { n, board } = parsePuzzle(input);
  return (2 * board.flat().length) ** n <= moves;
}

function expectAgreement(inputs) {
  const answers = inputs.map(solve);
  for (const [i, input] of inputs.entries()) expect(answers[i], input).toBe(solveNaively(input));
  return answers.filter((answer) => answer !== "-1\n").length;
}

describe("the Mayan oracle", () => {
  test("agrees with the naive solver on boards built to be solvable, or nearly", () => {
    const inputs = range(0, 1200)
      .map((i) => mayan.stress(new Random(`built/${i}`), i / 1200))
      .filter((input) => isAffordable(input, 10_000));
    expect(expectAgreement(inputs)).toBeGreaterThan(700);
  });

  test("agrees with the naive solver on random heaps of one or two colours", () => {
    const random = new Random("heaps");
    const inputs = range(1, 5000)
      .map(() => {
        const colours = random.int(1, 2);
        const board = range(0, 4).map(() => range(1, random.int(0, 3)).map(() => random.int(1, colours)));
        return formatPuzzle({ n: random.int(1, 4), board });
      })
      .filter((input) => isValid(mayan, input) && isAffordable(input, 10_000));
    const solvable = expectAgreement(inputs);
    expect(solvable).toBeGreaterThan(100);
    expect(inputs.length - solvable).toBeGreaterThan(100);
  });

  test("agrees with the naive solver on the cases that it can afford", () => {
    const inputs = casesOf("mayan")
      .map(({ input }) => input)
      .filter((input) => isAffordable(input, 150_000));
    expect(expectAgreement(inputs)).toBeGreaterThan(50);
  });

  test("takes stray blanks, CRLF and a missing last line end", () => {
    expect(solve("1\r\n1 0\r\n1 0 \r\n0\r\n  1 0\r\n\r\n0")).toBe("3 0 -1\n");
  });

  test("finds no move on an empty board", () => {
    expect(solve(lines("1/0/0/0/0/0"))).toBe("-1\n");
  });

  test.each([
    ["6/1 0/0/0/0/0", "line 1: the number of moves must be from 1 to 5, not 6"],
    ["1/0/11 0/0/0/0", /^line 3: a colour .* must be from 0 to 10, not 11$/],
    ["1/0/0/1 2 1 2 1 2 1 2 0/0/0", "line 4: column 2 must hold at most 7 blocks"],
    [
      "1/2 1 1 1 0/0/0/0/0",
      "line 2: the first position must have no run, but one of colour 1 ends at (0, 3)",
    ],
    ["1/0/0/7 0/7 0/7 0", "line 6: the first position must have no run, but one of colour 7 ends at (4, 0)"],
    ["1/1 0/0/0/0", /^line 6: expected a colour \(or the 0 that ends column 4\)/],
    ["1/1 0/0/0/0/0/0", "line 7: expected the end of the input"],
  ])("refuses %s", (input, message) => {
    expect(() => solve(lines(input))).toThrow(message);
  });
});
