import type { Random } from "grade/author";
import { type Board, RAYS } from "../../reference/chinese-checker.ts";
import { formatBoards } from "./format.ts";
import { randomBoard } from "./generators.ts";
import { ALL_CELLS } from "./steps.ts";

export function stress(random: Random, size: number): string {
  const mostPieces = 3 + Math.round(size * size * (ALL_CELLS.length - 3));
  const boards = Array.from({ length: random.int(1, 2 + Math.round(2 * size)) }, () => {
    const pieces = random.int(1, mostPieces);
    return pieces > 12 ? randomBoard(random, pieces) : boardInLines(random, pieces);
  });
  return formatBoards(boards);
}

/** A few pieces put down at random seldom share an axis, so each goes in line with an earlier one. */
function boardInLines(random: Random, pieces: number): Board {
  const board = [random.pick(ALL_CELLS)];
  while (board.length < pieces) {
    const cell = random.pick(RAYS[random.pick(board)].flatMap((ray) => ray.slice(0, random.int(2, 6))));
    if (!board.includes(cell)) board.push(cell);
  }
  return board;
}
