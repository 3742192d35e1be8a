// Boards as text.
import { InputReader } from "grade/author";
import { type Board, CELLS, readBoards } from "../../reference/chinese-checker.ts";

export function parseBoards(input: string): Board[] {
  return readBoards(new InputReader(input));
}

export function formatBoards(boards: readonly Board[]): string {
  const lines = boards.flatMap((board) => [
    board.length,
    ...board.map((cell) => `${CELLS[cell].row} ${CELLS[cell].index}`),
  ]);
  return `${[boards.length, ...lines].join("\n")}\n`;
}
