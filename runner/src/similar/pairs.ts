// How alike is each pair of a problem's programs?
import type { Corpus, WeighedProgram } from "./corpus.ts";
import { RUN_LENGTH } from "./fingerprints.ts";

interface ScoredPair {
  readonly sides: readonly [WeighedProgram, WeighedProgram];
  readonly similarity: number;
}

/** Short programs are alike by chance, so a match is never measured against less weight than this. */
export const FULL_WEIGHT = 100;

/** For each program, the weight of the tokens of `own` that lie in runs which that program has too. */
function matchedWeights(corpus: Corpus, own: WeighedProgram): Float64Array {
  const matched = new Float64Array(corpus.programs.length);
  const countedUpTo = new Int32Array(corpus.programs.length);
  const { fingerprints, weightBefore } = own;
  for (let start = 0; start + RUN_LENGTH <= fingerprints.length; start++) {
    const end = start + RUN_LENGTH;
    if (weightBefore[end] === weightBefore[start]) continue;
    for (const other of corpus.holdersOf(fingerprints[start])) {
      matched[other] += weightBefore[end] - weightBefore[Math.max(start, countedUpTo[other])];
      countedUpTo[other] = end;
    }
  }
  return matched;
}

function shareOf(matched: number, one: WeighedProgram, other: WeighedProgram): number {
  return Math.round((1000 * matched) / Math.max((one.weight + other.weight) / 2, FULL_WEIGHT)) / 1000;
}

/** Each two students' most alike programs, if their similarity is above 0 and at least `least`. */
export function scorePairs(corpus: Corpus, least: number): ScoredPair[] {
  const { programs } = corpus;
  // A pair is seen from each side, and the lower figure counts.
  const fromFirst = new Map<number, number>();
  const best = new Map<string, ScoredPair>();
  for (const [index, own] of programs.entries()) {
    const matched = matchedWeights(corpus, own);
    for (let otherIndex = 0; otherIndex < programs.length; otherIndex++) {
      const other = programs[otherIndex];
      const share = shareOf(matched[otherIndex], own, other);
      if (share === 0 || share < least || other.program.contestant === own.program.contestant) continue;
      if (index < otherIndex) {
        fromFirst.set(index * programs.length + otherIndex, share);
        continue;
      }
      const similarity = Math.min(share, fromFirst.get(otherIndex * programs.length + index) ?? 0);
      const students = [other.program.contestant, own.program.contestant].sort().join("\0");
      if (similarity > (best.get(students)?.similarity ?? 0))
        best.set(students, { sides: [other, own], similarity });
    }
  }
  return [...best.values()];
}
