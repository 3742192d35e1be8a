// Draws a replay as boards side by side. Six boards fit in 76 columns.
import { type Board, MAX_COLOUR, type Move, WIDTH } from "../../reference/mayan.ts";
import { formatMove } from "./format.ts";
import { countBlocks, swapsEqualColours, type Turn } from "./rules.ts";

const FRAME_WIDTH = 12;

interface Frame {
  readonly title: string;
  readonly board: Board;
  readonly move?: Move;
  readonly caption: string;
}

/** The board before each turn, with an arrow on the block that moves, and then the last board. */
export function drawReplay(start: Board, turns: readonly Turn[], lastTitle: string): string[] {
  const frames: Frame[] = [
    ...turns.map((turn) => ({
      title: formatMove(turn.move),
      board: turn.before,
      move: turn.move,
      caption: outcome(turn),
    })),
    { title: lastTitle, board: turns.at(-1)?.after ?? start, caption: "" },
  ];
  const line = (label: string, part: (frame: Frame) => string): string =>
    `${label} ${frames.map((frame) => part(frame).padEnd(FRAME_WIDTH)).join("")}`.trimEnd();
  const height = Math.max(1, ...frames.flatMap(({ board }) => board.map((column) => column.length)));
  const rows = Array.from({ length: height }, (_, y) => line(String(y), (frame) => drawRow(frame, y)));
  return [
    line(" ", ({ title }) => ` ${title}`),
    ...rows.reverse(),
    line("x", () => " 0 1 2 3 4"),
    line(" ", ({ caption }) => ` ${caption}`),
  ].filter((text) => text !== "");
}

/** Says how to read a drawing that starts from `board`. */
export function legend(board: Board): string {
  return `> or < marks each move${board.flat().includes(MAX_COLOUR) ? "; A is colour 10" : ""}`;
}

function drawRow({ board, move }: Frame, y: number): string {
  // A gap, then a cell and a gap for each column.
  const row = Array.from({ length: 2 * WIDTH + 1 }, (_, i): string =>
    i % 2 === 0 ? " " : (board[(i - 1) / 2][y]?.toString(16).toUpperCase() ?? "."),
  );
  if (move?.y === y) row[2 * move.x + 1 + move.direction] = move.direction === 1 ? ">" : "<";
  return row.join("");
}

function outcome(turn: Turn): string {
  const vanished = countBlocks(turn.before) - countBlocks(turn.after);
  if (vanished > 0) return `${vanished} vanish`;
  return swapsEqualColours(turn) ? "no change" : "";
}
