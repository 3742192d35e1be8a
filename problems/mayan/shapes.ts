// Every place on the board where blocks of one colour can vanish together.
import { type Board, HEIGHT, WIDTH } from "../../reference/mayan.ts";
import { cellsOf, type Run } from "./rules.ts";

/** `height` blocks in column `x`, from row `y` up. */
interface Strip {
  readonly x: number;
  readonly y: number;
  readonly height: number;
}

export interface Shape {
  readonly size: number;
  readonly strips: readonly Strip[];
}

/** No run can be longer: six in a column would need two gaps to close at once, and eight rows. */
export const LONGEST_RUN = 5;

export function runsOfLength(length: number): Run[] {
  const runs: Run[] = [];
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      if (x + length <= WIDTH) runs.push({ x, y, vertical: false, length });
      if (y + length <= HEIGHT) runs.push({ x, y, vertical: true, length });
    }
  }
  return runs;
}

export function shapeOf(run: Run): Shape {
  const strips = run.vertical
    ? [{ x: run.x, y: run.y, height: run.length }]
    : cellsOf(run).map(({ x, y }) => ({ x, y, height: 1 }));
  return { size: run.length, strips };
}

/** The L, T or plus in which block `across` of a horizontal triple is block `up` of a vertical one. */
export function crossings(across: number, up: number): Shape[] {
  return runsOfLength(3)
    .filter(({ y, vertical }) => !vertical && y >= up && y - up + 3 <= HEIGHT)
    .map((row) => ({
      size: 5,
      strips: shapeOf(row).strips.with(across, { x: row.x + across, y: row.y - up, height: 3 }),
    }));
}

export const TRIPLES: readonly Shape[] = runsOfLength(3).map(shapeOf);

export const LARGER_SHAPES: readonly Shape[] = [
  ...[4, LONGEST_RUN].flatMap(runsOfLength).map(shapeOf),
  ...[0, 1, 2].flatMap((across) => [0, 1, 2].flatMap((up) => crossings(across, up))),
];

/** Whether the columns are low enough to take `shape`. */
export function hasRoomFor(board: Board, { strips }: Shape): boolean {
  return strips.every(({ x, height }) => board[x].length + height <= HEIGHT);
}

/** Whether the columns are high enough to hold `shape` up. */
export function supports(board: Board, { strips }: Shape): boolean {
  return strips.every(({ x, y }) => y <= board[x].length);
}

/** Whether inserting `shape` pulls `run` apart. */
export function splits({ strips }: Shape, run: Run): boolean {
  if (run.vertical) return strips.some(({ x, y }) => x === run.x && y > run.y && y < run.y + run.length);
  const lift = (x: number): number => strips.find((strip) => strip.x === x && strip.y <= run.y)?.height ?? 0;
  return lift(run.x) !== lift(run.x + 1) || lift(run.x + 1) !== lift(run.x + 2);
}

/** Puts `shape` on the board and lifts the blocks that were there. */
export function insert(board: Board, { strips }: Shape, colour: number): Board {
  const columns = [...board];
  for (const { x, y, height } of strips) columns[x] = board[x].toSpliced(y, 0, ...Array(height).fill(colour));
  return columns;
}
