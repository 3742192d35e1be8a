// Common misreadings of the rules, each as the count that it gives.
import { type Board, type Cell, countMoves, landingCells } from "../../reference/chinese-checker.ts";
import { legalSteps, reach, type StepRule } from "./steps.ts";

type Count = (board: Board) => number;

function stepping(rule: StepRule): Count {
  return (board) => board.reduce((sum, piece) => sum + reach(board, piece, rule).size, 0);
}

/** The empty cells that mirror the start of `ray` through each of `pivots`. */
function mirrored(ray: readonly Cell[], occupied: Uint8Array, pivots: readonly Cell[]): Cell[] {
  return pivots
    .map((pivot) => ray[2 * ray.indexOf(pivot) + 1])
    .filter((landing) => landing !== undefined && !occupied[landing]);
}

function piecesOn(ray: readonly Cell[], occupied: Uint8Array): Cell[] {
  return ray.filter((cell) => occupied[cell]);
}

/** Each name completes "a program that ...". */
export const MISTAKES: Readonly<Record<string, Count>> = {
  "only jumps over adjacent pieces": stepping((ray, occupied) => legalSteps(ray.slice(0, 2), occupied)),
  "makes only one step": stepping((ray, occupied, from, piece) =>
    from === piece ? legalSteps(ray, occupied) : [],
  ),
  "leaves the moving piece on its first cell": stepping((ray, occupied, _from, piece) =>
    legalSteps(ray, occupied.with(piece, 1)),
  ),
  "ignores pieces beyond the pivot": stepping((ray, occupied) =>
    mirrored(ray, occupied, piecesOn(ray, occupied).slice(0, 1)),
  ),
  "ignores all pieces in the way": stepping((ray, occupied) =>
    mirrored(ray, occupied, piecesOn(ray, occupied)),
  ),
  "counts the step back to the first cell": (board) =>
    countMoves(board) + landingCells(board).filter((cells) => cells.length > 0).length,
};
