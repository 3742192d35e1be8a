import { type ComparisonResult, firstFailure } from "../core/result.ts";
import { printable } from "../core/text.ts";
import type { FolderComparison } from "../judge/compare-outputs.ts";
import { block, differencePanels, sideBySide } from "./failure.ts";
import { groupTable, headline, labelled, verdictLine } from "./submission.ts";

export function renderComparison(
  { verdict, message, difference, explanation }: ComparisonResult,
  subject = "",
): string[] {
  return [
    ...headline(verdict, subject, message),
    ...(difference ? sideBySide(differencePanels(difference)) : []),
    ...block(explanation),
  ];
}

export function renderFolderComparison(result: FolderComparison): string[] {
  const failed = firstFailure(result.cases);
  return [
    ...groupTable(result),
    ...(failed ? ["", ...renderComparison(result, ` on ${printable(failed.name)}`), ""] : []),
    ...result.notes.flatMap((note) => labelled("note", note)),
    verdictLine({ ...result, timeMs: 0, memoryKiB: 0 }),
  ];
}
