import fc from "fast-check";
import { Random } from "grade/author";
import { describe, expect, test } from "vitest";
import { parseBoards } from "../../../problems/chinese-checker/format.ts";
import { MISTAKES } from "../../../problems/chinese-checker/mistakes.ts";
import checker from "../../../problems/chinese-checker/problem.ts";
import {
  ALL_CELLS,
  ALL_STEPS,
  dependsOn,
  legalSteps,
  longestChain,
} from "../../../problems/chinese-checker/steps.ts";
import { countMoves, landingCells, RAYS, solve } from "../../../reference/chinese-checker.ts";
import { casesOf, lines, range, shrinkWhile } from "./cases.ts";
import { solveNaively } from "./naive-chinese-checker.ts";

const cases = casesOf("chinese-checker");
const stressInputs = range(0, 400).map((i) => checker.stress(new Random(i), i / 400));

describe("the Chinese Checker oracle", () => {
  test("agrees with the naive solver on random boards of all sizes", () => {
    for (const input of stressInputs) expect(solve(input), input).toBe(solveNaively(input));
  });

  test("takes stray blanks and CRLF", () => {
    expect(solve("1 \r\n2\r\n1  1\r\n2 1")).toBe("1\n");
  });

  test.each([
    ["101", "line 1: the number of boards must be from 1 to 100, not 101"],
    ["1/0", "line 2: the number of pieces must be from 1 to 121, not 0"],
    ["1/1/18 1", "line 3: the row must be from 1 to 17, not 18"],
    ["1/1/9 10", "line 3: the index in row 9 must be from 1 to 9, not 10"],
    ["1/2/4 2/4 2", "line 4: pieces must be on different cells, but (4, 2) has two"],
    ["2/1/1 1", "line 4: expected the number of pieces"],
  ])("refuses %s", (input, message) => {
    expect(() => solve(lines(input))).toThrow(message);
  });
});

describe("the Chinese Checker cases", () => {
  const inputs = cases.filter(({ group }) => group === "tests").map(({ input }) => parseBoards(input));
  const boards = inputs.flat();
  const smallBoards = boards.filter((board) => board.length <= 6);

  test("are valid and have the answers of both solvers", () => {
    for (const { name, input, answer } of cases) {
      expect(() => checker.validate(input), name).not.toThrow();
      expect([solve(input), solveNaively(input)], name).toEqual([answer, answer]);
    }
    expect(() => checker.validate("1\n1\n1  1\n")).toThrow("line 3");
  });

  test("depend on every step there is: each cell, direction and distance", () => {
    expect(ALL_STEPS).toHaveLength(1464);
    expect(new Set(ALL_STEPS.map(({ start }) => start)).size).toBe(121);
    expect(new Set(ALL_STEPS.map(({ landing }) => landing)).size).toBe(121);
    // Only the six tips of the star cannot be a pivot.
    expect(new Set(ALL_STEPS.map(({ pivot }) => pivot)).size).toBe(121 - 6);
    expect(ALL_STEPS.filter((step) => !smallBoards.some((board) => dependsOn(board, step)))).toEqual([]);
  });

  test("block a step of each direction and distance on each cell of its path", () => {
    const blocked = new Set();
    for (const board of smallBoards) {
      const landings = landingCells(board);
      for (const { start, pivot, landing, direction, distance } of ALL_STEPS) {
        if (!board.includes(start) || !board.includes(pivot)) continue;
        const path = RAYS[start][direction].slice(0, 2 * distance);
        const blockers = path.filter((cell) => cell !== pivot && board.includes(cell));
        if (blockers.length !== 1 || landings[board.indexOf(start)].includes(landing)) continue;
        blocked.add(`${direction} ${distance} ${path.indexOf(blockers[0])}`);
      }
    }
    expect(blocked.size).toBe(6 * (1 + 3 + 5 + 7 + 9 + 11));
  });

  test("have every n, T = 1 and T = 100", () => {
    expect(new Set(boards.map((board) => board.length))).toEqual(new Set(range(1, 121)));
    expect(inputs.map((input) => input.length)).toEqual(expect.arrayContaining([1, 100]));
  });

  test("have long chains and large counts", () => {
    expect(Math.max(...boards.map(longestChain))).toBeGreaterThanOrEqual(20);
    expect(Math.max(...boards.map(countMoves))).toBeGreaterThanOrEqual(920);
  });

  test("have a piece that can go round many cycles", () => {
    const independentCycles = (board) =>
      landingCells(board).map((landings, i) => {
        const cells = [board[i], ...landings];
        const occupied = Uint8Array.from(ALL_CELLS, (cell) => cell !== board[i] && board.includes(cell));
        const steps = cells.flatMap((cell) => RAYS[cell].flatMap((ray) => legalSteps(ray, occupied)));
        // Steps come in opposite pairs, and a tree needs one pair less than it has cells.
        return steps.length / 2 - (cells.length - 1);
      });
    expect(independentCycles(ALL_CELLS.slice(0, 2))).toEqual([0, 0]);
    const { input } = cases.find(({ name }) => name.endsWith("cycles.in"));
    expect(Math.max(...parseBoards(input).flatMap(independentCycles))).toBeGreaterThanOrEqual(40);
  });
});

describe("explaining a Chinese Checker answer", () => {
  const explain = (input, output) => checker.explain({ input, expected: solve(input), output });
  const threeBoards = lines("3/1/1 1/3/5 1/5 3/5 4/2/1 1/2 1");

  test("finds the failing board, draws it and lists the landing cells", () => {
    const { message, details } = explain(threeBoards, "0\n3\n1\n");
    expect(message).toBe("board 2 of 3 has 2 moves, not 3");
    expect(details.split("\n").slice(0, 5)).toEqual([
      " 1             .               A (5,3) has 1: (5,5)",
      " 2            . .              B (5,4) has 1: (5,2)",
      " 3           . . .",
      " 4          . . . .",
      " 5 o * A B * . . . . . . . .",
    ]);
  });

  test.each(Object.keys(MISTAKES))("recognises a program that %s", (mistake) => {
    const { input } = cases.find(({ name }) => name.endsWith("sparse.in"));
    const output = parseBoards(input).map(MISTAKES[mistake]).join("\n");
    expect(explain(input, output).details).toContain(`Your output fits a program that ${mistake}.`);
  });

  test("names no mistake when none fits", () => {
    expect(explain(threeBoards, "0\n2\n9\n").details).not.toContain("Your output fits");
  });

  test.each(["", "0\n2\n", "0 2 1", "debug\n0\n2\n1\n", "7\n0\n2\n1\n"])(
    "leaves %j to the grader",
    (output) => {
      expect(explain(threeBoards, output)).toBeUndefined();
    },
  );

  test("takes any output and stays within 76 columns and 19 lines", () => {
    const output = fc.oneof(fc.string({ unit: "binary" }), fc.integer().map(String));
    fc.assert(
      fc.property(fc.constantFrom(...stressInputs), output, (input, output) => {
        const details = explain(input, output)?.details.split("\n") ?? [];
        expect(details.length).toBeLessThanOrEqual(19);
        expect(details.filter((line) => line.length > 76)).toEqual([]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("stressing Chinese Checker", () => {
  test("gives valid inputs", () => {
    for (const input of stressInputs) expect(() => checker.validate(input), input).not.toThrow();
  });

  test.each(Object.keys(MISTAKES))("shrinks a program that %s to one board of 2 or 3 pieces", (mistake) => {
    const fails = (input) =>
      parseBoards(input).some((board) => MISTAKES[mistake](board) !== countMoves(board));
    const [board, ...others] = parseBoards(shrinkWhile(checker, stressInputs.find(fails), fails));
    expect(others).toEqual([]);
    expect([2, 3]).toContain(board.length);
  });
});
