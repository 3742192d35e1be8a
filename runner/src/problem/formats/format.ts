import type { Problem } from "../problem.ts";

/** One way of laying a problem out in a folder. */
export interface Format {
  recognises(folder: string): boolean;
  load(folder: string): Promise<Problem>;
}
