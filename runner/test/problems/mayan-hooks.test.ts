import fc from "fast-check";
import { Random } from "grade/author";
import { describe, expect, test } from "vitest";
import { parsePuzzle } from "../../../problems/mayan/format.ts";
import mayan from "../../../problems/mayan/problem.ts";
import { solve } from "../../../reference/mayan.ts";
import { casesOf, lines, range, shrinkWhile } from "./cases.ts";
import { solveNaively } from "./naive-mayan.ts";

const SAMPLE = "3/1 0/2 1 0/2 3 4 0/3 1 0/2 4 3 4 0";
const TWO_WAYS = "2/1 0/0/1 0/0/1 0";

function explain(input, output) {
  return mayan.explain({ input: lines(input), expected: solve(lines(input)), output: lines(output) });
}

describe("explaining a Mayan answer", () => {
  test.each([
    [SAMPLE, "-1", "printed -1, but there is a solution in 3 moves"],
    ["2/1 0/1 1 0/0/0/0", "-1", "printed -1, but there is a solution that swaps equal colours"],
    [SAMPLE, "2 1 1/0 3 1/3 0 1", "move 2 (0 3 1) is illegal: there is no block at (0, 3)"],
    [SAMPLE, "4 0 1", "move 1 (4 0 1) is illegal: it drags a block off the board"],
    [SAMPLE, "5 0 -1", "move 1 (5 0 -1) is illegal: (5, 0) is not on the board"],
    [SAMPLE, "2 1 0", '"2 1 0" is illegal: the direction must be 1 or -1'],
    [SAMPLE, "0 0 1/0 0 1/0 0 1", "12 blocks left over after the last move"],
    [SAMPLE, "2 1 1/3 1 1", "printed 2 moves, but n is 3"],
    [SAMPLE, "2 1 1/3 1 1/3 0 1/0 0 1", "printed 4 moves, but n is 3"],
    [SAMPLE, "2 1 1/3 1 1/3 0 1/-1", "-1 must be the whole output, but there is more"],
    [SAMPLE, "no solution", '"no solution" is not a move "x y g"'],
    [SAMPLE, "x".repeat(500), `"${"x".repeat(24)}..." is not a move "x y g"`],
    ["2/1 1 0/0/1 0/0/0", "0 0 1", "cleared too early: the board is empty after 1 move, not 2"],
    ["2/1 1 0/0/1 0/0/0", "0 0 1/0 0 0", '"0 0 0" is illegal: the direction must be 1 or -1'],
    [TWO_WAYS, "4 0 -1/0 0 1", "valid, but not the least: move 1 can be 0 0 1, not 4 0 -1 (lower x)"],
    [
      "2/1 0/1 0/0/1 0/0",
      "1 0 1/0 0 1",
      "valid, but not the least: move 1 can be 0 0 1, not 1 0 1 (lower x; equal colours may swap)",
    ],
    ["1/1 1 0/0/1 0/0/0", "0 1 1", "valid, but not the least: move 1 can be 0 0 1, not 0 1 1 (lower y)"],
  ])("on %s, names the mistake in %s", (input, output, message) => {
    expect(explain(input, output).message).toBe(message);
  });

  test("draws the right answer and points out its swap of equal colours", () => {
    expect(explain("2/10 0/10 10 0/0/0/0", "-1").details.split("\n")).toEqual([
      "The right answer (> or < marks each move; A is colour 10):",
      "   0 0 1       1 0 1       end",
      "1  . A . . .   . A . . .   . . . . .",
      "0  A>A . . .   A A>. . .   . . . . .",
      "x  0 1 2 3 4   0 1 2 3 4   0 1 2 3 4",
      "   no change   3 vanish",
      "The right answer spends move 1 on swapping equal colours, which is legal.",
    ]);
  });

  test.each(["", "2 1 1 3 1 1 3 0 1", "2  1  1/3 1 1/3 0 1", "searching.../2 1 1/3 1 1/3 0 1/done"])(
    "leaves %j to the grader",
    (output) => expect(explain(SAMPLE, output)).toBeUndefined(),
  );

  test("takes any output and stays within 76 columns and 12 lines", () => {
    const move = fc.tuple(
      fc.integer({ min: -1, max: 5 }),
      fc.integer({ min: -1, max: 7 }),
      fc.constantFrom(1, -1),
    );
    const output = fc.oneof(
      fc.constant("-1"),
      fc.string({ unit: "binary" }),
      fc.array(move, { maxLength: 7 }).map((moves) => moves.map((parts) => parts.join(" ")).join("\n")),
    );
    fc.assert(
      fc.property(fc.constantFrom(...casesOf("mayan")), output, ({ input, answer }, output) => {
        const details = mayan.explain({ input, expected: answer, output })?.details?.split("\n") ?? [];
        expect(details.length).toBeLessThanOrEqual(12);
        expect(details.filter((line) => line.length > 76)).toEqual([]);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe("stressing Mayan", () => {
  test("gives varied boards, most of them solvable, from tiny to nearly full", () => {
    const inputs = range(0, 1000).map((i) => mayan.stress(new Random(i), i / 1000));
    const sizes = inputs.map((input) => parsePuzzle(input).board.flat().length);
    expect(new Set(inputs).size).toBeGreaterThan(900);
    expect(inputs.filter((input) => solve(input) !== "-1\n").length).toBeGreaterThan(800);
    expect(Math.max(...sizes.slice(0, 10))).toBeLessThanOrEqual(5);
    expect(Math.max(...sizes)).toBeGreaterThanOrEqual(30);
  });

  test.each([
    ["never swapping equal colours", { swapsEqual: false }],
    ["accepting an early clear", { stopsEarly: true }],
    ["trying left before right", { directions: [-1, 1] }],
  ])("finds %s and shrinks it to at most 4 blocks", (_mistake, options) => {
    const fails = (input) => solveNaively(input, options) !== solve(input);
    for (const seed of range(1, 3)) {
      const inputs = range(0, 2000).map((i) => mayan.stress(new Random(`${seed}/${i}`), i / 2000));
      const found = inputs.find(fails);
      expect(parsePuzzle(shrinkWhile(mayan, found, fails)).board.flat().length).toBeLessThanOrEqual(4);
    }
  });

  test("shrinks a large solvable board to three blocks and one move", () => {
    const { input } = casesOf("mayan").find(({ name }) => name.endsWith("ten-colours-1.in"));
    const { n, board } = parsePuzzle(shrinkWhile(mayan, input, (smaller) => solve(smaller) !== "-1\n"));
    expect([n, board.flat()]).toEqual([1, [1, 1, 1]]);
  });
});
