import type { Random } from "grade/author";
import { type Board, HEIGHT, MAX_COLOUR, MAX_MOVES, WIDTH } from "../../reference/mayan.ts";
import { buildBackwards } from "./backwards.ts";
import { formatPuzzle } from "./format.ts";
import { exchangeTwoBlocks, pickPalette } from "./generators.ts";
import { countBlocks, findRuns } from "./rules.ts";

/** Mostly solvable boards. Some have moves to spare, and some just miss. */
export function stress(random: Random, size: number): string {
  const maxBlocks = random.int(3, 4 + Math.round(size * (WIDTH * HEIGHT - 4)));
  for (;;) {
    const mostMoves = affordableMoves(maxBlocks);
    const moves = random.int(1, Math.min(mostMoves, 2 + Math.floor(size * MAX_MOVES)));
    const colours = random.chance(0.9) ? random.int(2, 4) : MAX_COLOUR;
    const built = buildBackwards(random, {
      moves,
      minBlocks: Math.max(3, maxBlocks - 5),
      maxBlocks,
      palette: pickPalette(random, colours),
    });
    if (!built) continue;
    const board = random.chance(0.15) ? spoil(random, built) : built;
    const n = random.chance(0.7) ? moves : random.int(1, affordableMoves(countBlocks(board)));
    if (findRuns(board).length === 0) return formatPuzzle({ n, board });
  }
}

/** Keeps a plain search to a few milliseconds, since stress lives on the number of runs. */
function affordableMoves(blocks: number): number {
  if (blocks <= 6) return MAX_MOVES;
  return blocks <= 12 ? 4 : 3;
}

function spoil(random: Random, board: Board): Board {
  const x = random.int(0, WIDTH - 1);
  if (board[x].length === HEIGHT || random.chance(0.5)) return exchangeTwoBlocks(random, board);
  return board.with(x, [...board[x], random.pick(board.flat())]);
}
