// Puzzles and moves as text.
import { InputReader } from "grade/author";
import { type Move, type Puzzle, readPuzzle } from "../../reference/mayan.ts";

export function parsePuzzle(input: string): Puzzle {
  return readPuzzle(new InputReader(input));
}

export function formatPuzzle({ n, board }: Puzzle): string {
  return `${n}\n${board.map((column) => `${[...column, 0].join(" ")}\n`).join("")}`;
}

export function formatMove({ x, y, direction }: Move): string {
  return `${x} ${y} ${direction}`;
}
