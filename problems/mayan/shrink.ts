import { type Board, findMoves, type Puzzle } from "../../reference/mayan.ts";
import { formatPuzzle, parsePuzzle } from "./format.ts";
import { countBlocks, distinctMoves, filledCells, play, removeCells, replay } from "./rules.ts";

/** Above this, there are too many groups of blocks to try removing each. */
const FEW_BLOCKS = 12;

export function* shrink(input: string): Iterable<string> {
  const offered = new Set([input]);
  for (const puzzle of simplerPuzzles(parsePuzzle(input))) {
    const text = formatPuzzle(puzzle);
    if (!offered.has(text)) yield text;
    offered.add(text);
  }
}

function* simplerPuzzles({ n, board }: Puzzle): Iterable<Puzzle> {
  const turns = replay(board, findMoves({ n, board }) ?? []);
  for (let played = turns.length - 1; played > 0; played--)
    yield { n: n - played, board: turns[played].before };
  // A smaller board often needs fewer moves, and would stop failing if it kept them all.
  for (const smaller of smallerBoards(board)) {
    for (let moves = n; moves >= Math.max(1, n - 2); moves--) yield { n: moves, board: smaller };
  }
  for (const move of distinctMoves(board)) {
    const { after } = play(board, move);
    if (n > 1) yield { n: n - 1, board: after };
    yield { n, board: after };
  }
  for (const tidier of rearrangements(board)) yield { n, board: tidier };
}

function* smallerBoards(board: Board): Iterable<Board> {
  const cells = filledCells(board);
  const byColour = coloursOf(board).map((colour) => cells.filter(({ x, y }) => board[x][y] === colour));
  for (const blocks of byColour) yield removeCells(board, blocks);
  yield board.map((column) => column.slice(1));
  if (countBlocks(board) <= FEW_BLOCKS) {
    for (const blocks of byColour) for (const triple of choose(blocks, 3)) yield removeCells(board, triple);
    for (const pair of choose(cells, 2)) yield removeCells(board, pair);
  }
  for (const cell of cells) yield removeCells(board, [cell]);
}

function* rearrangements(board: Board): Iterable<Board> {
  const colours = coloursOf(board);
  const recoloured = (paint: (colour: number) => number): Board => board.map((column) => column.map(paint));
  yield recoloured((colour) => colours.indexOf(colour) + 1);
  for (const [kept, merged] of choose(colours, 2))
    yield recoloured((colour) => (colour === merged ? kept : colour));
  yield board.toReversed();
  yield [...board.slice(-1), ...board.slice(0, -1)];
  yield [...board.slice(1), ...board.slice(0, 1)];
}

/** In the order of the input. */
function coloursOf(board: Board): number[] {
  return [...new Set(board.flat())];
}

function choose<T>(items: readonly T[], count: number): T[][] {
  if (count === 0) return [[]];
  return items.flatMap((item, i) => choose(items.slice(i + 1), count - 1).map((rest) => [item, ...rest]));
}
