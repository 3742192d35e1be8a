// The time limit of a package that states none, measured on its own solutions.
import { ProblemError } from "../core/errors.ts";
import { JURY_LIMITS } from "../core/limits.ts";
import type { CaseResult } from "../core/result.ts";
import { printable } from "../core/text.ts";
import { formatDuration } from "../core/units.ts";
import { findEntry, graderStamp, storeEntry } from "../host/cache.ts";
import { discard } from "../host/data.ts";
import { findExecutable } from "../host/executables.ts";
import { hashData, hashOf } from "../host/hash.ts";
import { allCases, withLimits } from "../problem/problem.ts";
import type { TimeRule } from "../problem/programs.ts";
import { sourceOfCode } from "../program/code.ts";
import type { Source } from "../program/source.ts";
import { judge } from "./judge.ts";
import { Jury } from "./jury.ts";

interface Yardstick {
  readonly source: Source;
  readonly cases: readonly string[];
}

async function runsOf(jury: Jury, { source, cases }: Yardstick, timeMs: number): Promise<CaseResult[]> {
  const timed = new Jury(jury.machine, withLimits(jury.problem, { timeMs }));
  const { result, output } = await judge(timed, { path: source.name, contestant: null, source }, { cases });
  discard(output);
  return result.cases.filter(({ verdict }) => verdict !== "SKIP");
}

/** Undefined if no solution ran. */
async function measure(jury: Jury, yardsticks: Yardstick[], rule: TimeRule): Promise<number | undefined> {
  const isSlow = ({ verdict }: CaseResult): boolean => verdict === "TLE";
  let limitMs: number | undefined;
  for (const yardstick of yardsticks) {
    // The limit so far is tried first, since a program that the interactor has rejected may never end.
    let runs = await runsOf(jury, yardstick, limitMs ?? rule.stepMs);
    if (runs.some(isSlow)) runs = await runsOf(jury, yardstick, JURY_LIMITS.timeMs);
    if (runs.some(isSlow))
      throw new ProblemError(
        `${printable(`${jury.problem.id} takes its time limit from ${yardstick.source.name}`)}, which needs over ${formatDuration(JURY_LIMITS.timeMs)}; pass --time-limit`,
      );
    for (const { verdict, timeMs } of runs) {
      if (verdict === "JE" || (verdict === "WA" && jury.problem.interactor)) continue;
      const steps = Math.max(1, Math.ceil((timeMs * rule.factor) / rule.stepMs));
      limitMs = Math.max(limitMs ?? 0, steps * rule.stepMs);
    }
  }
  return limitMs;
}

/** Measured once and then cached, so that every submission meets the same limit. */
export async function deriveTimeLimit(jury: Jury, rule: TimeRule): Promise<number> {
  const { machine, problem } = jury;
  const yardsticks = rule.solutions.flatMap(({ code, cases }) => {
    const source = sourceOfCode(code, machine.languages);
    return source && findExecutable(source.language.tool) ? [{ source, cases }] : [];
  });
  const inputs = allCases(problem).map(({ input }) => hashData({ path: input }));
  const key = `time-limit-${hashOf(graderStamp(), rule, yardsticks.length, problem.interactor, inputs)}`;
  const known = findEntry<number>(key);
  if (known) return known.facts;
  await jury.buildCheckers();
  const limitMs = await measure(jury, yardsticks, rule);
  if (limitMs === undefined)
    throw new ProblemError(
      `${printable(problem.id)} states no time limit, and none of its accepted solutions runs here; pass --time-limit`,
    );
  return (await storeEntry(key, () => limitMs)).facts;
}
