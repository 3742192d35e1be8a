import { InputReader, InvalidInput } from "grade/author";
import { findMoves, HEIGHT, MAX_MOVES, type Puzzle, readPuzzle, WIDTH } from "../../reference/mayan.ts";

export const MAX_SMALL_BLOCKS = 15;

export function validate(input: string, group?: string): void {
  const puzzle = readPuzzle(new InputReader(input, { strict: true }));
  if (puzzle.board.every((column) => column.length === 0)) {
    throw new InvalidInput("the board must hold at least one block");
  }
  const rule = group === undefined ? undefined : brokenGroupRule(puzzle, group);
  if (rule) throw new InvalidInput(`in group ${group}, ${rule}`);
}

/** Whether fewer than `n` moves can clear the board. */
export function hasSpareMoves({ n, board }: Puzzle): boolean {
  for (let fewer = 1; fewer < n; fewer++) if (findMoves({ n: fewer, board })) return true;
  return false;
}

function brokenGroupRule(puzzle: Puzzle, group: string): string | undefined {
  const blocks = puzzle.board.flat().length;
  if (group === "bottom-row" && puzzle.board.some((column) => column.length > 1)) {
    return "every block must be in the bottom row";
  }
  if (group === "small" && blocks > MAX_SMALL_BLOCKS) {
    return `the board must hold at most ${MAX_SMALL_BLOCKS} blocks, not ${blocks}`;
  }
  if (group === "large" && blocks <= MAX_SMALL_BLOCKS) {
    return `the board must hold more than ${MAX_SMALL_BLOCKS} blocks, not ${blocks}`;
  }
  if (group === "extreme" && (blocks < WIDTH * HEIGHT || puzzle.n < MAX_MOVES || findMoves(puzzle))) {
    return `the board must be full and have no solution with n = ${MAX_MOVES}`;
  }
  const wantsSpareMoves = group === "spare-moves";
  if (hasSpareMoves(puzzle) === wantsSpareMoves) return undefined;
  return wantsSpareMoves
    ? "fewer than n moves must be able to clear the board"
    : "fewer than n moves must not be able to clear the board; such boards go in spare-moves";
}
