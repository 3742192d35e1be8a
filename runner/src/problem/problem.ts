// What every format is loaded into, and all that the judge knows of a problem. Plain data; paths are absolute.
import type { GeneratorArgs } from "../api/definition.ts";
import type { Comparison } from "../compare/compare.ts";
import type { Limits } from "../core/limits.ts";
import type { Verdict } from "../core/result.ts";

export interface Case {
  /** Unique in its problem. */
  readonly name: string;
  readonly input: string;
  readonly answer: string;
  /** Its share of a `sum` group, beside the other cases' weights. Default 1. */
  readonly weight?: number;
  readonly limits?: Partial<Limits>;
}

export interface Group {
  readonly name: string;
  readonly points: number;
  /** `min` is all or nothing. */
  readonly scoring: "min" | "sum";
  /** Run only when asked for by name. */
  readonly optional?: boolean;
  readonly cases: readonly Case[];
}

/** A program filed with the problem, and what judging it must give. */
export interface Example {
  readonly name: string;
  readonly path: string;
  readonly verdict: Verdict;
  readonly score?: number;
}

export interface PlannedCase {
  readonly group: string;
  /** Without the group. */
  readonly name: string;
  /** A name among the module's generators, or the path of a program. */
  readonly generator: string;
  readonly args: GeneratorArgs;
  readonly index: number;
}

/** How a problem's data is made and checked. */
export interface Authoring {
  /** TypeScript whose default export is a `ProblemDefinition`. */
  readonly module?: string;
  /** TypeScript that exports `solve`, or a program in any language, as are the next two. */
  readonly reference?: string;
  readonly validator?: string;
  readonly stressGenerator?: string;
  readonly seed: string;
  readonly plan: readonly PlannedCase[];
}

export interface Problem {
  readonly id: string;
  readonly title: string;
  readonly aliases: readonly string[];
  readonly format: string;
  readonly folder: string;
  readonly limits: Limits;
  /** Names that a program may use in place of the standard streams. */
  readonly files?: { readonly input: string; readonly output: string };
  readonly comparison: Comparison;
  /** In judging order. */
  readonly groups: readonly Group[];
  readonly examples: readonly Example[];
  readonly authoring?: Authoring;
  /** What the loader skipped or had to guess. */
  readonly warnings: readonly string[];
}

export const SAMPLE_GROUP = "sample";

export function allCases({ groups }: Problem): Case[] {
  return groups.flatMap(({ cases }) => cases);
}

export function limitsOf(problem: Problem, testCase: Case): Limits {
  return testCase.limits ? { ...problem.limits, ...testCase.limits } : problem.limits;
}

/** The problem with some limits replaced, for every case. */
export function withLimits(problem: Problem, changes: Partial<Limits>): Problem {
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  if (Object.keys(given).length === 0) return problem;
  const change = (testCase: Case): Case =>
    testCase.limits ? { ...testCase, limits: { ...testCase.limits, ...given } } : testCase;
  return {
    ...problem,
    limits: { ...problem.limits, ...given },
    groups: problem.groups.map((group) => ({ ...group, cases: group.cases.map(change) })),
  };
}
