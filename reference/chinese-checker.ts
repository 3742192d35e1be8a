// problem: chinese-checker
// Lifts each piece in turn and floods the cells that it can reach. Two moves give the same position only
// if they take the same piece to the same cell, so the answer is the sum of the floods.
import { InputReader, runAsProgram } from "grade/author";

export const MAX_BOARDS = 100;
export const ROW_LENGTHS: readonly number[] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];

/** Shifting the rows by these shears the star onto a square grid, whose axes are in `DIRECTIONS`. */
const ROW_OFFSETS: readonly number[] = [4, 4, 4, 4, 0, 1, 2, 3, 4, 4, 4, 4, 4, 9, 10, 11, 12];

/** Steps of [row, column], clockwise from the right. */
const DIRECTIONS: readonly (readonly [number, number])[] = [
  [0, 1],
  [1, 1],
  [1, 0],
  [0, -1],
  [-1, -1],
  [-1, 0],
];

/** A cell's number: its place in reading order, from 0. */
export type Cell = number;

/** The cells that hold a piece. */
export type Board = readonly Cell[];

/** Each cell's row and index, both from 1, as the input gives them. */
export const CELLS: readonly { readonly row: number; readonly index: number }[] = ROW_LENGTHS.flatMap(
  (length, row) => Array.from({ length }, (_, index) => ({ row: row + 1, index: index + 1 })),
);

const ROW_STARTS: readonly Cell[] = CELLS.flatMap(({ index }, cell) => (index === 1 ? [cell] : []));

/** For each cell and direction, the cells from there to the edge, nearest first. */
export const RAYS: readonly (readonly (readonly Cell[])[])[] = CELLS.map(({ row, index }) =>
  DIRECTIONS.map(([down, right]) => rayFrom(row, index + ROW_OFFSETS[row - 1], down, right)),
);

export function solve(input: string): string {
  return readBoards(new InputReader(input))
    .map((board) => `${countMoves(board)}\n`)
    .join("");
}

export function readBoards(reader: InputReader): Board[] {
  const count = reader.int("the number of boards", 1, MAX_BOARDS);
  reader.endLine();
  const boards = Array.from({ length: count }, () => readBoard(reader));
  reader.end();
  return boards;
}

export function countMoves(board: Board): number {
  return landingCells(board).reduce((sum, cells) => sum + cells.length, 0);
}

/** For each piece, the cells on which a move of it can end. */
export function landingCells(board: Board): Cell[][] {
  const occupied = new Uint8Array(CELLS.length);
  for (const piece of board) occupied[piece] = 1;
  return board.map((piece) => {
    occupied[piece] = 0;
    // A set's iterator also visits what is added on the way, so this is a breadth-first search.
    const reached = new Set<Cell>([piece]);
    for (const cell of reached) {
      for (const ray of RAYS[cell]) {
        const landing = stepAlong(ray, occupied);
        if (landing !== undefined) reached.add(landing);
      }
    }
    occupied[piece] = 1;
    return [...reached].slice(1);
  });
}

/** Where a step along `ray` lands, if there is one. The pivot can only be the first piece on it. */
export function stepAlong(ray: readonly Cell[], occupied: Uint8Array): Cell | undefined {
  let pivot = 0;
  while (pivot < ray.length && !occupied[ray[pivot]]) pivot++;
  const landing = 2 * pivot + 1;
  if (landing >= ray.length) return undefined;
  for (let beyond = pivot + 1; beyond <= landing; beyond++) if (occupied[ray[beyond]]) return undefined;
  return ray[landing];
}

function readBoard(reader: InputReader): Board {
  const count = reader.int("the number of pieces", 1, CELLS.length);
  reader.endLine();
  const pieces = new Set<Cell>();
  while (pieces.size < count) {
    const row = reader.int("the row", 1, ROW_LENGTHS.length);
    const index = reader.int(`the index in row ${row}`, 1, ROW_LENGTHS[row - 1]);
    const cell = ROW_STARTS[row - 1] + index - 1;
    if (pieces.has(cell)) reader.fail(`pieces must be on different cells, but (${row}, ${index}) has two`);
    pieces.add(cell);
    reader.endLine();
  }
  return [...pieces];
}

function rayFrom(row: number, column: number, down: number, right: number): Cell[] {
  const ray: Cell[] = [];
  for (let r = row + down, c = column + right; r >= 1 && r <= ROW_LENGTHS.length; r += down, c += right) {
    const index = c - ROW_OFFSETS[r - 1];
    if (index < 1 || index > ROW_LENGTHS[r - 1]) break;
    ray.push(ROW_STARTS[r - 1] + index - 1);
  }
  return ray;
}

runAsProgram(import.meta.url, solve);
