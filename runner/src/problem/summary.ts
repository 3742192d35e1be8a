import type { ProblemSummary } from "../core/problem-summary.ts";
import { KiB } from "../core/units.ts";
import type { Problem } from "./problem.ts";

export function summarise({ id, title, aliases, format, limits, files, groups }: Problem): ProblemSummary {
  return {
    id,
    title,
    aliases,
    format,
    timeLimitMs: limits.timeMs,
    memoryLimitKiB: limits.memoryBytes / KiB,
    files: files ?? null,
    groups: groups.map(({ name, points, scoring, optional = false, cases }) => ({
      name,
      maxScore: points,
      scoring,
      optional,
      cases: cases.map((testCase) => testCase.name),
    })),
  };
}
