import { Chalk, type ChalkInstance } from "chalk";
import type { Verdict } from "../core/result.ts";

function inkFor(stream: NodeJS.WriteStream): ChalkInstance {
  return new Chalk({ level: stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb" ? 1 : 0 });
}

/** Colours for stdout and for stderr. Each is plain unless its stream is a terminal. */
export const ink: ChalkInstance = inkFor(process.stdout);
export const errorInk: ChalkInstance = inkFor(process.stderr);

const VERDICT_COLOURS = {
  AC: "green",
  WA: "red",
  PC: "yellow",
  TLE: "yellow",
  MLE: "yellow",
  OLE: "yellow",
  RE: "magenta",
  CE: "cyan",
  JE: "blue",
  SKIP: "dim",
} as const satisfies Record<Verdict, string>;

export function inVerdictColour(verdict: Verdict, text: string = verdict): string {
  return ink[VERDICT_COLOURS[verdict]](text);
}
