// Which problem is a file for? The clues, from the surest to the dearest.
import { setMaxListeners } from "node:events";
import { dirname, relative, resolve, sep } from "node:path";
import { mapConcurrently } from "../core/async.ts";
import { ProblemError } from "../core/errors.ts";
import type { Verdict } from "../core/result.ts";
import { escapeRegExp } from "../core/text.ts";
import { discard } from "../host/data.ts";
import { isInside } from "../host/paths.ts";
import { answersTo, type Catalog, type Listing } from "../problem/catalog.ts";
import { type Problem, SAMPLE_GROUP, withLimits } from "../problem/problem.ts";
import { selectGroups } from "../problem/selection.ts";
import type { CompileFailure } from "../program/compiler-messages.ts";
import type { Machine } from "../program/machine.ts";
import type { Program } from "../program/program.ts";
import type { Source } from "../program/source.ts";
import type { Submission } from "./judge.ts";
import { Jury } from "./jury.ts";
import { runCases } from "./run-cases.ts";
import { Scoresheet } from "./scoresheet.ts";

export interface Identified {
  readonly problem: Problem;
  /** Completes "chosen …". */
  readonly reason: string;
}

export type Named = Pick<Problem, "id" | "aliases">;

export interface Clue {
  readonly problem: Named;
  readonly reason: string;
}

export interface Mention {
  readonly problem: Named;
  readonly index: number;
  readonly length: number;
}

const PROBLEM_COMMENT = /(?:\/\/|\/\*|#|--|\{|\(\*|^[ \t]*\*)[ \t*]*problem[ \t]*[:：][ \t]*([^\s*}]+)/gim;
/** Short limits come first: a program may run for ever on another problem's samples. */
const SAMPLE_TIMES_MS = [40, 250, 1000];
const SAMPLES_BUDGET_MS = 15_000;

function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Finds a name however its words are joined, but not inside a longer word or number. */
function mentionPattern(name: string): RegExp {
  const sameKind = (character: string): string =>
    /\d/.test(character) ? "\\d" : /[a-z]/i.test(character) ? "[a-z]" : "(?!)";
  const words = name
    .split(/[-_ ]+/)
    .map(escapeRegExp)
    .join("[-_ ]?");
  return new RegExp(`(?<!${sameKind(name[0])})${words}(?!${sameKind(name.slice(-1))})`, "gi");
}

/** Every place where `text` mentions an id or alias, the longest first, and of equals the last. */
export function mentionsIn(text: string, problems: readonly Named[]): Mention[] {
  return problems
    .flatMap((problem) =>
      [problem.id, ...problem.aliases]
        .flatMap((name) => [...text.matchAll(mentionPattern(name))])
        .map(({ index, 0: { length } }) => ({ problem, index, length })),
    )
    .sort((a, b) => b.length - a.length || b.index - a.index);
}

/** Of several problems that `text` mentions, the one with the longest mention wins if it is alone. */
function problemMentionedIn(text: string, problems: readonly Named[]): Named | undefined {
  const mentions = mentionsIn(text, problems);
  const longest = mentions.filter(({ length }) => length === mentions[0].length);
  return only([...new Set(longest.map(({ problem }) => problem))]);
}

function byComment(text: string, problems: readonly Named[]): Clue | undefined {
  for (const [, name] of text.matchAll(PROBLEM_COMMENT)) {
    const problem = problems.find((candidate) => answersTo(candidate, name));
    if (problem) return { problem, reason: "by a comment in the source" };
  }
  return undefined;
}

/** The names on the way to a file, nearest first. The folders above the workspace are named for other things. */
export function namesOnPath(path: string, workspace: string): string[] {
  const inside = isInside(resolve(path), workspace)
    ? relative(dirname(workspace), resolve(path))
    : resolve(path);
  return inside
    .replace(/\.[^./]*$/, "")
    .split(sep)
    .reverse();
}

export function byPath(names: readonly string[], problems: readonly Named[]): Clue | undefined {
  for (const name of names) {
    const problem = problemMentionedIn(name, problems);
    if (problem) return { problem, reason: "by the file's path" };
  }
  return undefined;
}

function byFileName(text: string, problems: readonly Problem[]): Identified | undefined {
  const names = (name: string): boolean => new RegExp(`["'/]${escapeRegExp(name)}["']`).test(text);
  const problem = only(problems.filter(({ files }) => files && (names(files.input) || names(files.output))));
  return problem && { problem, reason: `by ${problem.files?.input} in the source` };
}

/** Broken problems keep their names: a file meant for one must not be judged as one for another. */
export function namedIn({ problems, broken }: Listing): Named[] {
  return [...problems, ...[...broken.keys()].map((id) => ({ id, aliases: [] }))];
}

/** What a source and the `names` on its path tell without running it. */
export function findClue(source: Source, names: readonly string[], listing: Listing): Clue | undefined {
  const [text, named] = [source.files[source.entry], namedIn(listing)];
  return byComment(text, named) ?? byPath(names, named) ?? byFileName(text, listing.problems);
}

export function hasSamples({ groups }: Problem): boolean {
  return groups.some(({ name, cases }) => name === SAMPLE_GROUP && cases.length > 0);
}

async function verdictOnSamples(jury: Jury, program: Program, signal: AbortSignal): Promise<Verdict> {
  const sheet = new Scoresheet(selectGroups(jury.problem, { groups: [SAMPLE_GROUP] }), { failFast: true });
  try {
    discard((await runCases(jury, program, sheet, { signal })).failure?.trial.output);
  } catch (error) {
    if (!signal.aborted && !(error instanceof ProblemError)) throw error;
  }
  return sheet.totals().groups[0].verdict;
}

async function bySamples(
  machine: Machine,
  program: Program,
  problems: readonly Problem[],
): Promise<Identified | undefined> {
  const signal = AbortSignal.timeout(SAMPLES_BUDGET_MS);
  // Every problem being tried listens to it, and Node warns above ten.
  setMaxListeners(0, signal);
  let candidates = problems.filter(hasSamples);
  for (const timeMs of SAMPLE_TIMES_MS) {
    const verdicts = await mapConcurrently(candidates, machine.sandbox.jobs, (problem) => {
      const hurried = withLimits(problem, { timeMs: Math.min(problem.limits.timeMs, timeMs) });
      return verdictOnSamples(new Jury(machine, hurried), program, signal);
    });
    const [problem, rival] = candidates.filter((_, index) => verdicts[index] === "AC");
    if (problem) return rival ? undefined : { problem, reason: "because the program passes its samples" };
    candidates = candidates.filter((_, index) => verdicts[index] === "TLE");
  }
  return undefined;
}

/** Undefined if no clue fits. A file with no clue but its samples must be built, and that may fail. */
export async function identify(
  machine: Machine,
  catalog: Catalog,
  { path, source }: Submission,
): Promise<Identified | CompileFailure | undefined> {
  const listing = await catalog.list();
  const clue = findClue(source, namesOnPath(path, machine.workspace), listing);
  if (clue) return { ...clue, problem: await catalog.find(clue.problem.id) };
  const built = await machine.build(source);
  return built.ok ? bySamples(machine, built, listing.problems) : built;
}
