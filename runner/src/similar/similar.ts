// Finds the programs of a class that are alike. It works on text alone.
import { groupBy } from "../core/async.ts";
import { inNaturalOrder, plural } from "../core/text.ts";
import type { StudentProgram, WeighedProgram } from "./corpus.ts";
import { Corpus, LARGEST_RING } from "./corpus.ts";
import type { ProgramText } from "./fingerprints.ts";
import { FULL_WEIGHT, scorePairs } from "./pairs.ts";
import type { Passage } from "./passages.ts";
import { passagesOf } from "./passages.ts";

export interface SimilarPair {
  readonly problem: string;
  readonly programs: readonly [StudentProgram, StudentProgram];
  /** From 0 to 1. */
  readonly similarity: number;
  /** Worked out on each call, since few pairs are ever shown. */
  passages(): Passage[];
}

/** A file that can be in no pair. */
export interface Uncompared {
  readonly path: string;
  readonly reason: string;
}

export interface Likeness {
  /** The most alike first. */
  readonly pairs: readonly SimilarPair[];
  readonly problems: readonly { readonly problem: string; readonly programs: number }[];
  readonly uncompared: readonly Uncompared[];
  /** What a reader of the pairs should know. */
  readonly notes: readonly string[];
}

/** Whether a long program has almost no rare code: an untouched starter, or one copy among very many. */
function isAllCommon({ fingerprints, weight }: WeighedProgram): boolean {
  return weight < FULL_WEIGHT / 8 && new Set(fingerprints).size >= 2 * FULL_WEIGHT;
}

export function findSimilar(
  programs: readonly StudentProgram[],
  starters: readonly ProgramText[],
  least: number,
): Likeness {
  const byProblem = groupBy(
    inNaturalOrder(programs, ({ contestant }) => contestant),
    ({ problem }) => problem,
  );
  const pairs: SimilarPair[] = [];
  const problems: Likeness["problems"][number][] = [];
  const uncompared: Uncompared[] = [];
  const small: string[] = [];
  for (const [problem, own] of inNaturalOrder([...byProblem], ([name]) => name)) {
    if (own.every(({ contestant }) => contestant === own[0].contestant)) {
      const reason = `no other student has a program for ${problem}`;
      uncompared.push(...own.map(({ path }) => ({ path, reason })));
      continue;
    }
    const corpus = new Corpus(own, starters);
    problems.push({ problem, programs: own.length });
    for (const { program } of corpus.programs.filter(isAllCommon))
      uncompared.push({
        path: program.path,
        reason: "nearly all of it is starter code, or in most of the class",
      });
    const scored = scorePairs(corpus, least);
    if (scored.length > 0 && corpus.students <= LARGEST_RING && starters.length === 0) small.push(problem);
    for (const { sides, similarity } of scored) {
      const [first, second] = sides;
      const passages = (): Passage[] => passagesOf(first, second);
      pairs.push({ problem, programs: [first.program, second.program], similarity, passages });
    }
  }
  const tooFew = `With ${plural(LARGEST_RING, "student")} or fewer (${small.join(", ")}), code that they were given looks like a copy; name it with --starter.`;
  return {
    pairs: pairs.sort((a, b) => b.similarity - a.similarity),
    problems,
    uncompared,
    notes: small.length > 0 ? [tooFew] : [],
  };
}
