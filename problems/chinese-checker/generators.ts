// The generators of grade.yaml.
import type { Generator, GeneratorArgs, Random } from "grade/author";
import { type Board, countMoves, MAX_BOARDS, RAYS } from "../../reference/chinese-checker.ts";
import { formatBoards } from "./format.ts";
import { ALL_CELLS, ALL_STEPS, dependsOn, reach, type Step } from "./steps.ts";

const STEPS_PER_BOARD = 3;
const RECORDS_KEPT = 10;

/** Every step in direction `index`, each on a board whose count depends on it. */
const everyStep: Generator = (random, _args, index) => {
  const boardOf = (steps: readonly Step[]): Board => [
    ...new Set(steps.flatMap(({ start, pivot }) => [start, pivot])),
  ];
  const groups: Step[][] = [];
  for (const step of random.shuffle(ALL_STEPS.filter(({ direction }) => direction === index))) {
    const host = groups.find((steps) => {
      const together = [...steps, step];
      return (
        together.length <= STEPS_PER_BOARD && together.every((each) => dependsOn(boardOf(together), each))
      );
    });
    if (host) host.push(step);
    else groups.push([step]);
  }
  return formatBoards(groups.map(boardOf));
};

/** Along axis `index`, both ways: a step of each length with a third piece on each cell that blocks it. */
const everyBlocker: Generator = (random, _args, index) => {
  const boards: Board[] = [];
  for (const direction of [index, index + 3]) {
    const steps = ALL_STEPS.filter((step) => step.direction === direction);
    for (const distance of new Set(steps.map((step) => step.distance))) {
      for (let offset = 1; offset <= 2 * distance; offset++) {
        if (offset === distance) continue;
        const { start, pivot } = random.pick(steps.filter((step) => step.distance === distance));
        boards.push(random.shuffle([start, pivot, RAYS[start][direction][offset - 1]]));
      }
    }
  }
  return formatBoards(boards);
};

/** One board for each n from `min` to `max`, in any order. */
const everySize: Generator = (random, args) => {
  const [min, max] = [readNumber(args, "min"), readNumber(args, "max")];
  const sizes = Array.from({ length: max - min + 1 }, (_, i) => min + i);
  return formatBoards(random.shuffle(sizes).map((size) => randomBoard(random, size)));
};

/** The most boards allowed, each with `min` to `max` pieces. */
const scattered: Generator = (random, args) => {
  const [min, max] = [readNumber(args, "min"), readNumber(args, "max")];
  return formatBoards(Array.from({ length: MAX_BOARDS }, () => randomBoard(random, random.int(min, max))));
};

/**
 * Steps only ever lead to a quarter of the cells. These boards leave one such lattice empty but for a few
 * pieces and fill most cells in between, which gives the most cycles, and far too many paths to walk.
 */
const lattices: Generator = (random, args) => {
  const boards = Array.from({ length: readNumber(args, "boards") }, (_, i) => {
    const lattice = new Set([random.pick(ALL_CELLS)]);
    for (const cell of lattice) for (const ray of RAYS[cell]) if (ray.length > 1) lattice.add(ray[1]);
    const movers = random.shuffle([...lattice]).slice(0, 1 + (i % 3));
    const pivots = random.shuffle(ALL_CELLS.filter((cell) => !lattice.has(cell))).slice(i);
    return random.shuffle([...movers, ...pivots]);
  });
  return formatBoards(boards);
};

const mostMoves: Generator = (random, args) => climb(random, readNumber(args, "rounds"), countMoves);

/** Only the first piece is scored, which is far cheaper and as good. */
const longChains: Generator = (random, args) =>
  climb(random, readNumber(args, "rounds"), (board) => Math.max(0, ...reach(board, board[0]).values()));

export const generators = { everyStep, everyBlocker, everySize, scattered, lattices, mostMoves, longChains };

export function randomBoard(random: Random, pieces: number): Board {
  return random.shuffle(ALL_CELLS).slice(0, pieces);
}

/** The best boards met by a local search. It accepts small losses, less and less, to leave poor peaks. */
function climb(random: Random, rounds: number, score: (board: Board) => number): string {
  let board = randomBoard(random, 30);
  let current = score(board);
  let best = current;
  const records = [board];
  for (let round = 0; round < rounds; round++) {
    const next = nudge(random, board);
    const nextScore = score(next);
    if (nextScore * 40 * rounds < current * (39 * rounds + round)) continue;
    [board, current] = [next, nextScore];
    if (current > best) records.push(board);
    best = Math.max(best, current);
  }
  return formatBoards(records.slice(-RECORDS_KEPT));
}

/** Adds, removes or moves one piece. */
function nudge(random: Random, board: Board): Board {
  const cell = random.pick(ALL_CELLS);
  if (board.includes(cell)) return board.length > 1 ? board.filter((piece) => piece !== cell) : board;
  return random.chance(0.3) ? [...board, cell] : board.with(random.int(0, board.length - 1), cell);
}

function readNumber(args: GeneratorArgs, name: string): number {
  const value = args[name];
  if (typeof value !== "number") throw new Error(`${name} must be a number, not ${JSON.stringify(value)}`);
  return value;
}
