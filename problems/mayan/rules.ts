// The game on plain arrays, with a record of all that happens. The oracle's packed board keeps no record.
import { type Board, type Move, WIDTH } from "../../reference/mayan.ts";

export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** A whole run, given by its lowest or leftmost cell. */
export interface Run extends Cell {
  readonly vertical: boolean;
  readonly length: number;
}

/** A settled board, and the runs that vanish from it together. */
export interface Wave {
  readonly board: Board;
  readonly runs: readonly Run[];
}

/** A move and what follows from it. */
export interface Turn {
  readonly before: Board;
  readonly move: Move;
  readonly waves: readonly Wave[];
  readonly after: Board;
}

/** Picks the cells that vanish in a turn's wave number `depth`, from 0. A wrong one models a mistake. */
export type VanishingRule = (wave: Wave, depth: number) => readonly Cell[];

const allRunsVanish: VanishingRule = ({ runs }) => runs.flatMap(cellsOf);

export const EMPTY_BOARD: Board = Array.from({ length: WIDTH }, () => []);

export function countBlocks(board: Board): number {
  return board.reduce((sum, column) => sum + column.length, 0);
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function sameBoard(a: Board, b: Board): boolean {
  return a.every(
    (column, x) => column.length === b[x].length && column.every((block, y) => block === b[x][y]),
  );
}

export function cellsOf({ x, y, vertical, length }: Run): Cell[] {
  const cells: Cell[] = [];
  for (let i = 0; i < length; i++) cells.push(vertical ? { x, y: y + i } : { x: x + i, y });
  return cells;
}

export function filledCells(board: Board): Cell[] {
  return board.flatMap((column, x) => column.map((_, y) => ({ x, y })));
}

export function findRuns(board: Board): Run[] {
  const runs: Run[] = [];
  const has = (x: number, y: number, colour: number): boolean =>
    x >= 0 && x < WIDTH && y >= 0 && y < board[x].length && board[x][y] === colour;
  for (let x = 0; x < WIDTH; x++) {
    for (let y = 0; y < board[x].length; y++) {
      const colour = board[x][y];
      let width = 1;
      let height = 1;
      while (has(x + width, y, colour)) width++;
      while (has(x, y + height, colour)) height++;
      if (width >= 3 && !has(x - 1, y, colour)) runs.push({ x, y, vertical: false, length: width });
      if (height >= 3 && !has(x, y - 1, colour)) runs.push({ x, y, vertical: true, length: height });
    }
  }
  return runs;
}

/** Takes blocks away and lets the rest fall. */
export function removeCells(board: Board, cells: readonly Cell[]): Board {
  const rowsByColumn = board.map(() => 0);
  for (const { x, y } of cells) rowsByColumn[x] |= 1 << y;
  return board.map((column, x) => column.filter((_, y) => (rowsByColumn[x] & (1 << y)) === 0));
}

export function isLegal(board: Board, { x, y, direction }: Move): boolean {
  return board[x]?.[y] !== undefined && board[x + direction] !== undefined;
}

export function isSwap(board: Board, { x, y, direction }: Move): boolean {
  return y < board[x + direction].length;
}

export function swapsEqualColours({
  before,
  move: { x, y, direction },
}: Pick<Turn, "before" | "move">): boolean {
  return before[x][y] === before[x + direction][y];
}

/** The legal moves in output order, without swaps to the left: each repeats a swap to the right. */
export function distinctMoves(board: Board): Move[] {
  return filledCells(board)
    .flatMap((cell): Move[] => [
      { ...cell, direction: 1 },
      { ...cell, direction: -1 },
    ])
    .filter((move) => isLegal(board, move) && (move.direction === 1 || !isSwap(board, move)));
}

/** The board once a legal move has settled, before anything vanishes. */
export function drag(board: Board, move: Move): Board {
  const { x, y, direction } = move;
  const target = x + direction;
  return isSwap(board, move)
    ? board.with(x, board[x].with(y, board[target][y])).with(target, board[target].with(y, board[x][y]))
    : board.with(x, board[x].toSpliced(y, 1)).with(target, [...board[target], board[x][y]]);
}

export function play(before: Board, move: Move, rule: VanishingRule = allRunsVanish): Turn {
  const waves: Wave[] = [];
  for (let board = drag(before, move); ; ) {
    const wave = { board, runs: findRuns(board) };
    const cells = wave.runs.length === 0 ? [] : rule(wave, waves.length);
    if (cells.length === 0) return { before, move, waves, after: board };
    waves.push(wave);
    board = removeCells(board, cells);
  }
}

/** Plays the moves up to the first illegal one. */
export function replay(board: Board, moves: readonly Move[], rule?: VanishingRule): Turn[] {
  const turns: Turn[] = [];
  for (const move of moves) {
    const before = turns.at(-1)?.after ?? board;
    if (!isLegal(before, move)) break;
    turns.push(play(before, move, rule));
  }
  return turns;
}
