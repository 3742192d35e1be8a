import { type Board, RAYS } from "../../reference/chinese-checker.ts";
import { formatBoards, parseBoards } from "./format.ts";

export function* shrink(input: string): Iterable<string> {
  const boards = parseBoards(input);
  if (boards.length > 1) {
    for (const board of boards) yield formatBoards([board]);
    // State kept from one board to the next needs two boards to show.
    for (let i = 0; i + 1 < boards.length; i++) yield formatBoards(boards.slice(i, i + 2));
    for (const i of boards.keys()) yield formatBoards(boards.toSpliced(i, 1));
  }
  for (const [i, board] of boards.entries()) {
    for (const simpler of simplerBoards(board)) yield formatBoards(boards.with(i, simpler));
  }
}

function* simplerBoards(board: Board): Iterable<Board> {
  for (let count = Math.floor(board.length / 2); count > 0; count = Math.floor(count / 2)) {
    for (let first = 0; first < board.length; first += count) yield board.toSpliced(first, count);
  }
  yield board.toSorted((a, b) => a - b);
  for (const direction of RAYS[0].keys()) {
    const shifted = board.flatMap((piece) => RAYS[piece][direction].slice(0, 1));
    if (shifted.length === board.length) yield shifted;
  }
}
