import { stripVTControlCharacters } from "node:util";
import { note, print, printJson } from "../report/console.ts";
import { renderLooseEnds, renderScoreboard } from "../report/scoreboard.ts";
import type { Gradebook } from "../results/gradebook.ts";

/** The scoreboard, or a line of JSON for each submission with the rest as notes. */
export function showGradebook(book: Gradebook, asJson = false): void {
  if (asJson) {
    for (const { result } of book.entries) printJson(result);
    for (const line of renderLooseEnds(book).filter(Boolean)) note(stripVTControlCharacters(line));
  } else {
    print(renderScoreboard(book));
  }
}
