// Single steps, and moves under any rule of stepping: what generators aim at and explanations compare with.
import { type Board, CELLS, type Cell, RAYS, stepAlong } from "../../reference/chinese-checker.ts";

export const ALL_CELLS: readonly Cell[] = CELLS.map((_, cell) => cell);

export interface Step {
  readonly start: Cell;
  readonly pivot: Cell;
  readonly landing: Cell;
  readonly direction: number;
  /** From the start to the pivot. */
  readonly distance: number;
}

/** Every step that the star has room for. */
export const ALL_STEPS: readonly Step[] = RAYS.flatMap((rays, start) =>
  rays.flatMap((ray, direction) =>
    ray
      .slice(0, Math.floor(ray.length / 2))
      .map((pivot, i) => ({ start, pivot, landing: ray[2 * i + 1], direction, distance: i + 1 })),
  ),
);

/** Where `piece`, now on `from`, can land along `ray`. It is not among the `occupied` cells. */
export type StepRule = (
  ray: readonly Cell[],
  occupied: Uint8Array,
  from: Cell,
  piece: Cell,
) => readonly Cell[];

export const legalSteps = (ray: readonly Cell[], occupied: Uint8Array): Cell[] => {
  const landing = stepAlong(ray, occupied);
  return landing === undefined ? [] : [landing];
};

/** The cells on which a move of `piece` can end, each with the fewest steps that lead there. */
export function reach(board: Board, piece: Cell, rule: StepRule = legalSteps): Map<Cell, number> {
  const occupied = new Uint8Array(CELLS.length);
  for (const other of board) occupied[other] = other === piece ? 0 : 1;
  const stepsTo = new Map([[piece, 0]]);
  for (const [from, steps] of stepsTo) {
    for (const ray of RAYS[from]) {
      for (const landing of rule(ray, occupied, from, piece)) {
        if (!stepsTo.has(landing)) stepsTo.set(landing, steps + 1);
      }
    }
  }
  stepsTo.delete(piece);
  return stepsTo;
}

/** Whether a piece on the step's start would reach fewer cells without this step. */
export function dependsOn(board: Board, { start, landing }: Step): boolean {
  const withoutIt: StepRule = (ray, occupied, from) =>
    legalSteps(ray, occupied).filter((cell) => from !== start || cell !== landing);
  return board.includes(start) && reach(board, start, withoutIt).size < reach(board, start).size;
}

/** The most steps that any move on the board needs. */
export function longestChain(board: Board): number {
  return Math.max(0, ...board.flatMap((piece) => [...reach(board, piece).values()]));
}
