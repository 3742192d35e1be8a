// Draws the star with each piece's landing cells listed beside it, in at most 76 columns.
import { type Board, CELLS, type Cell, landingCells, ROW_LENGTHS } from "../../reference/chinese-checker.ts";

const LONGEST_ROW = Math.max(...ROW_LENGTHS);
const STAR_WIDTH = 31;
const LIST_WIDTH = 76 - STAR_WIDTH;
const LETTERS = "ABCDEFGHIJKLMNOPQ";

interface Mover {
  readonly piece: Cell;
  readonly landings: readonly Cell[];
}

const LEGEND = "Letters are pieces that can move, o those that cannot, * landing cells.";

export function drawBoard(board: Board): string[] {
  const movers = landingCells(board)
    .map((landings, i): Mover => ({ piece: board[i], landings: landings.toSorted((a, b) => a - b) }))
    .filter(({ landings }) => landings.length > 0)
    .sort((a, b) => a.piece - b.piece);
  const { lines, listed } = listLandings(movers);
  const marks = CELLS.map(() => ".");
  for (const piece of board) marks[piece] = "o";
  for (const [i, { piece, landings }] of movers.entries()) {
    marks[piece] = i < listed ? LETTERS[i] : "@";
    for (const landing of landings) marks[landing] = "*";
  }
  const rows = ROW_LENGTHS.map((length, i) => {
    const row = marks.filter((_, cell) => CELLS[cell].row === i + 1).join(" ");
    const star = `${String(i + 1).padStart(2)} ${" ".repeat(LONGEST_ROW - length)}${row}`;
    return `${star.padEnd(STAR_WIDTH)}${lines[i] ?? ""}`.trimEnd();
  });
  return [...rows, LEGEND];
}

/** Lists as many pieces as fit beside the star, and sums up the others. */
function listLandings(movers: readonly Mover[]): { lines: string[]; listed: number } {
  if (movers.length === 0) return { lines: ["No piece can move."], listed: 0 };
  const lines: string[] = [];
  for (const [i, { piece, landings }] of movers.entries()) {
    const entry = wrap(`${LETTERS[i]} ${cellName(piece)} has ${landings.length}:`, landings.map(cellName));
    if (lines.length + entry.length >= ROW_LENGTHS.length) {
      const rest = movers.slice(i).flatMap((mover) => mover.landings);
      return {
        lines: [...lines, `@ marks ${movers.length - i} more, with ${rest.length} in all`],
        listed: i,
      };
    }
    lines.push(...entry);
  }
  return { lines, listed: movers.length };
}

function cellName(cell: Cell): string {
  return `(${CELLS[cell].row},${CELLS[cell].index})`;
}

function wrap(head: string, words: readonly string[]): string[] {
  const lines = [head];
  for (const word of words) {
    if (lines[lines.length - 1].length + 1 + word.length > LIST_WIDTH) lines.push(" ");
    lines[lines.length - 1] += ` ${word}`;
  }
  return lines;
}
