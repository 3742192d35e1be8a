// What the scored cases must cover between them. Generators aim at these goals, and a test checks them.
import { findMoves, HEIGHT, MAX_COLOUR, type Move, type Puzzle, WIDTH } from "../../reference/mayan.ts";
import { ALL_MOVES, type MoveKind, type Wish } from "./backwards.ts";
import { formatMove } from "./format.ts";
import {
  type Cell,
  cellsOf,
  countBlocks,
  distinctMoves,
  filledCells,
  isSwap,
  play,
  type Run,
  replay,
  sameBoard,
  sameCell,
  swapsEqualColours,
  type Turn,
  type VanishingRule,
  type Wave,
} from "./rules.ts";
import { crossings, LONGEST_RUN, runsOfLength, shapeOf } from "./shapes.ts";
import { hasSpareMoves } from "./validate.ts";

/** A puzzle and its answer played out. An answer of -1 has no turns. */
export interface Game extends Puzzle {
  readonly turns: readonly Turn[];
}

export interface Goal {
  readonly name: string;
  readonly wish?: Wish;
  isMetBy(game: Game): boolean;
}

export function playOut(puzzle: Puzzle): Game {
  return { ...puzzle, turns: replay(puzzle.board, findMoves(puzzle) ?? []) };
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

// Runs. It is not enough that a run occurs: a program that misses it must miss the answer.

/** Met when the answer no longer clears the board under a wrong rule. */
function defeats(name: string, wrongRule: VanishingRule, wish?: Wish): Goal {
  const isMetBy = ({ n, board, turns }: Game): boolean => {
    const moves = turns.map(({ move }) => move);
    const last = replay(board, moves, wrongRule).at(n - 1);
    return turns.length > 0 && (last === undefined || countBlocks(last.after) > 0);
  };
  return { name, wish, isMetBy };
}

function triplesIn(run: Run): Run[] {
  return cellsOf(run)
    .slice(0, -2)
    .map((cell) => ({ ...cell, vertical: run.vertical, length: 3 }));
}

function positionGoal(triple: Run): Goal {
  const isSeen = (run: Run): boolean => run.vertical !== triple.vertical || !sameCell(run, triple);
  return defeats(
    `a ${triple.vertical ? "vertical" : "horizontal"} run at (${triple.x}, ${triple.y})`,
    ({ runs }) => runs.flatMap(triplesIn).filter(isSeen).flatMap(cellsOf),
    { oneOf: [shapeOf(triple)] },
  );
}

function reachesTopRow(run: Run): boolean {
  return cellsOf(run).some(({ y }) => y === HEIGHT - 1);
}

const lengthGoals = [4, LONGEST_RUN].flatMap((length) =>
  [false, true].map((vertical) => {
    const isMeant = (run: Run): boolean => run.vertical === vertical && run.length === length;
    return defeats(
      `a ${vertical ? "vertical" : "horizontal"} run of ${length}`,
      ({ runs }) => runs.flatMap((run) => cellsOf(isMeant(run) ? { ...run, length: length - 1 } : run)),
      { oneOf: runsOfLength(length).filter(isMeant).map(shapeOf) },
    );
  }),
);

const crossingGoals = range(0, 2).flatMap((across) =>
  range(0, 2).map((up) => {
    const crosses = (row: Run, column: Run): boolean =>
      !row.vertical && column.vertical && column.x - row.x === across && row.y - column.y === up;
    return defeats(
      `block ${across} of a horizontal run as block ${up} of a vertical one`,
      ({ runs }) => runs.filter((run) => !runs.some((row) => crosses(row, run))).flatMap(cellsOf),
      { oneOf: crossings(across, up) },
    );
  }),
);

function colourOf({ board }: Wave, { x, y }: Cell): number {
  return board[x][y];
}

function firstColourOnly(wave: Wave): Cell[] {
  const colour = colourOf(wave, wave.runs[0]);
  return wave.runs.filter((run) => colourOf(wave, run) === colour).flatMap(cellsOf);
}

function withTouchingBlocks(wave: Wave): Cell[] {
  const cells = wave.runs.flatMap(cellsOf);
  const touch = (a: Cell, b: Cell): boolean =>
    Math.abs(a.x - b.x) + Math.abs(a.y - b.y) <= 1 && colourOf(wave, a) === colourOf(wave, b);
  return filledCells(wave.board).filter((block) => cells.some((cell) => touch(block, cell)));
}

/** One direction first, and the other only when that has no run. */
function oneDirectionFirst(vertical: boolean): VanishingRule {
  return ({ runs }) => {
    const first = runs.filter((run) => run.vertical === vertical);
    return (first.length > 0 ? first : runs).flatMap(cellsOf);
  };
}

const simultaneousGoals = [
  defeats("runs that must not vanish one by one from the left", ({ runs }) => cellsOf(runs[0])),
  defeats("runs that must not vanish one by one from the right", ({ runs }) =>
    runs.slice(-1).flatMap(cellsOf),
  ),
  defeats("runs of two colours that must vanish together", firstColourOnly),
  defeats("a vertical run that must not wait for a horizontal one", oneDirectionFirst(false)),
  defeats("a horizontal run that must not wait for a vertical one", oneDirectionFirst(true)),
  defeats("a block that touches a run of its colour and must stay", withTouchingBlocks),
];

/** Up to the longest there can be, which takes 33 of the 35 cells. */
const cascadeGoals = range(2, Math.floor((WIDTH * HEIGHT) / 3)).map((waves) =>
  defeats(`a cascade of ${waves} waves`, ({ runs }, depth) =>
    depth + 1 < waves ? runs.flatMap(cellsOf) : [],
  ),
);

// Moves.

function moveGoal({ move, swap }: MoveKind): Goal {
  const text = formatMove(move);
  return {
    name: `the move ${text} as a ${swap ? "swap" : "drop"}`,
    wish: { move, swap },
    isMetBy: ({ turns }) =>
      turns.some(
        (turn) =>
          formatMove(turn.move) === text && isSwap(turn.before, move) === swap && !swapsEqualColours(turn),
      ),
  };
}

// Ties: the answer's move `best` and another move, `rival`, both lead to a solution.

const TIES: Readonly<Record<string, (best: Move, rival: Move) => boolean>> = {
  "the lower x wins": (best, rival) => best.x < rival.x && best.y === rival.y,
  "the lower y wins": (best, rival) => best.x === rival.x && best.y < rival.y,
  "right wins over left": (best, rival) => sameCell(best, rival) && best.direction > rival.direction,
  "x counts before y": (best, rival) => best.x < rival.x && best.y > rival.y,
  "x counts before direction": (best, rival) => best.x < rival.x && best.direction < rival.direction,
  "y counts before direction": (best, rival) => best.x === rival.x && best.direction < rival.direction,
  "a left move counts by its own cell": (best, rival) =>
    best.x === rival.x && best.y < rival.y && best.direction > rival.direction,
};

const orderGoals = ["the first", "a later"].flatMap((which, skipped) =>
  Object.entries(TIES).map(([name, isTie]): Goal => {
    const isTied = ({ before, move }: Turn, movesAfter: number): boolean =>
      distinctMoves(before).some(
        (rival) => isTie(move, rival) && findMoves({ n: movesAfter, board: play(before, rival).after }),
      );
    return {
      name: `a tie at ${which} move where ${name}`,
      isMetBy: ({ n, turns }) =>
        turns.some((turn, i) => Math.min(i, 1) === skipped && isTied(turn, n - 1 - i)),
    };
  }),
);

// The first position.

function solvable(name: string, holds: (game: Game) => boolean): Goal {
  return { name, isMetBy: (game) => game.turns.length > 0 && holds(game) };
}

const fullColumnGoals = range(0, WIDTH - 1).map((x) =>
  solvable(`column ${x} full`, ({ board }) => board[x].length === HEIGHT),
);

const fullBoardGoals = [solvable("a full board", ({ board }) => countBlocks(board) === WIDTH * HEIGHT)];

const colourGoals = [solvable("all ten colours", ({ board }) => new Set(board.flat()).size === MAX_COLOUR)];

// The course of the game.

/** Whether a column loses blocks in two separate places, with a block above both. */
function opensTwoGaps({ board, runs }: Wave, x: number): boolean {
  const gone = runs.flatMap(cellsOf);
  const column = board[x].map((_, y) => (gone.some((cell) => sameCell(cell, { x, y })) ? "_" : "#"));
  return /_#+_+#/.test(column.join(""));
}

const gapGoals = range(0, WIDTH - 1).map((x) =>
  solvable(`two gaps at once in column ${x}`, ({ turns }) =>
    turns.some(({ waves }) => waves.some((wave) => opensTwoGaps(wave, x))),
  ),
);

/** A letter a turn: `v` when blocks vanish, `=` for a swap of equal colours, `m` for any other move. */
function course({ turns }: Game): string {
  return turns.map((turn) => (turn.waves.length > 0 ? "v" : swapsEqualColours(turn) ? "=" : "m")).join("");
}

const paceGoals = [
  solvable("four moves before anything vanishes", (game) => course(game) === "mmmmv"),
  solvable("three quiet moves between two that clear blocks", (game) => course(game) === "vmmmv"),
];

function spends(name: string, pattern: RegExp, someTurn?: (turn: Turn, next: Turn) => boolean): Goal {
  const hasTurn = ({ turns }: Game): boolean =>
    !someTurn || turns.slice(1).some((next, i) => someTurn(turns[i], next));
  return { name, isMetBy: (game) => pattern.test(course(game)) && hasTurn(game) && hasSpareMoves(game) };
}

function isUndone(swap: boolean): (turn: Turn, next: Turn) => boolean {
  return ({ before, move }, next) => isSwap(before, move) === swap && sameBoard(before, next.after);
}

function passesOverEqualSwap({ before }: Turn): boolean {
  return distinctMoves(before).some((move) => swapsEqualColours({ before, move }));
}

const spareGoals = [
  spends("a swap of equal colours first", /^=[mv]+$/),
  spends("a swap of equal colours after a quiet move", /^m+=[mv]+$/),
  spends("a swap of equal colours after blocks have vanished", /v=/),
  spends("a swap of equal colours just before the last of five moves", /^[mv]{3}=v$/),
  spends(
    "a swap of equal colours far from the corner",
    /=/,
    (turn) => swapsEqualColours(turn) && turn.move.x > 1 && turn.move.y > 0,
  ),
  spends("two swaps of equal colours", /^[mv]*==[mv]+$/),
  spends("three swaps of equal colours", /===/),
  spends("a swap that the next move undoes", /^[mv]+$/, isUndone(true)),
  spends("a drop that the next move undoes", /^[mv]+$/, isUndone(false)),
  spends("a longer way that comes before a swap of equal colours", /^[mv]+$/, passesOverEqualSwap),
  spends("spare moves that cannot be spent", /^$/),
];

export const GOALS = {
  runs: runsOfLength(3)
    .filter((run) => !reachesTopRow(run))
    .map(positionGoal),
  topRuns: runsOfLength(3).filter(reachesTopRow).map(positionGoal),
  shapes: [...lengthGoals, ...crossingGoals],
  simultaneous: simultaneousGoals,
  cascades: cascadeGoals,
  moves: ALL_MOVES.map(moveGoal),
  order: orderGoals,
  fullColumns: fullColumnGoals,
  fullBoard: fullBoardGoals,
  colours: colourGoals,
  gaps: gapGoals,
  pace: paceGoals,
  spare: spareGoals,
} as const satisfies Record<string, readonly Goal[]>;
