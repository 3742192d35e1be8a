// The programs for one problem, indexed by fingerprint, with each token weighed by how rare the code around it is.
import type { ProgramText } from "./fingerprints.ts";
import { fingerprintsOf, NO_FINGERPRINT, RUN_LENGTH, tokensByFile } from "./fingerprints.ts";

export interface StudentProgram extends ProgramText {
  readonly contestant: string;
  readonly problem: string;
  /** Of its main file, as the user would write it. */
  readonly path: string;
}

export interface WeighedProgram {
  readonly program: StudentProgram;
  readonly fingerprints: Int32Array;
  /** The weight of all the tokens before each position. */
  readonly weightBefore: Float64Array;
  readonly weight: number;
}

/** Code that no more students than this share counts in full, even if they are the whole class. */
export const LARGEST_RING = 6;

/** 1 for what a ring of copiers may share, less for an idiom, and 0 for what most of the class has. */
function rarity(holders: number, students: number): number {
  if (holders <= LARGEST_RING) return 1;
  return holders > students / 2 ? 0 : LARGEST_RING / holders;
}

/**
 * Each pair of a fingerprint and a program that has it, packed into one number and sorted. A Map would take
 * far more memory.
 */
function holdings(programs: readonly Int32Array[]): Float64Array {
  const entries = new Float64Array(programs.reduce((sum, { length }) => sum + length, 0));
  let used = 0;
  for (const [index, fingerprints] of programs.entries()) {
    for (const fingerprint of new Set(fingerprints))
      if (fingerprint !== NO_FINGERPRINT) entries[used++] = fingerprint * programs.length + index;
  }
  return entries.subarray(0, used).sort();
}

export class Corpus {
  readonly programs: readonly WeighedProgram[];
  readonly students: number;
  /** For the fingerprints that several students have, or a starter. */
  private readonly shared = new Map<number, { readonly holders: number[]; readonly rarity: number }>();

  constructor(programs: readonly StudentProgram[], starters: readonly ProgramText[]) {
    this.students = new Set(programs.map(({ contestant }) => contestant)).size;
    const fingerprints = programs.map((program) => fingerprintsOf(tokensByFile(program)));
    const entries = holdings(fingerprints);
    for (let at = 0; at < entries.length; ) {
      const fingerprint = Math.floor(entries[at] / programs.length);
      const holders: number[] = [];
      while (entries[at] < (fingerprint + 1) * programs.length) holders.push(entries[at++] % programs.length);
      if (holders.length === 1) continue;
      const { size } = new Set(holders.map((index) => programs[index].contestant));
      if (size > 1) this.shared.set(fingerprint, { holders, rarity: rarity(size, this.students) });
    }
    for (const starter of starters)
      for (const fingerprint of fingerprintsOf(tokensByFile(starter)))
        this.shared.set(fingerprint, { holders: [], rarity: 0 });
    this.programs = programs.map((program, index) => this.weighed(program, fingerprints[index]));
  }

  /** The indexes of the programs that have a fingerprint. None if it is a starter's, or one student's alone. */
  holdersOf(fingerprint: number): readonly number[] {
    return this.shared.get(fingerprint)?.holders ?? [];
  }

  /**
   * A token's weight is that of the commonest run that it is in. Copies of a run within a program share one
   * weight.
   */
  private weighed(program: StudentProgram, fingerprints: Int32Array): WeighedProgram {
    const weights = new Float64Array(fingerprints.length).fill(1);
    const repeats = new Map<number, number>();
    for (const fingerprint of fingerprints) repeats.set(fingerprint, (repeats.get(fingerprint) ?? 0) + 1);
    for (let start = 0; start < fingerprints.length; start++) {
      const fingerprint = fingerprints[start];
      const weight = (this.shared.get(fingerprint)?.rarity ?? 1) / (repeats.get(fingerprint) ?? 1);
      if (weight === 1 || fingerprint === NO_FINGERPRINT) continue;
      for (let at = start; at < start + RUN_LENGTH; at++) weights[at] = Math.min(weights[at], weight);
    }
    const weightBefore = new Float64Array(weights.length + 1);
    for (let at = 0; at < weights.length; at++) weightBefore[at + 1] = weightBefore[at] + weights[at];
    return { program, fingerprints, weightBefore, weight: weightBefore[weights.length] };
  }
}
