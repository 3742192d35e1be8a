import { Random } from "../api/random.ts";
import { mapConcurrently } from "../core/async.ts";
import { blaming, isProblemsFault, requireValid } from "../judge/blame.ts";
import type { Jury } from "../judge/jury.ts";
import type { Program } from "../program/program.ts";
import { type Finding, probe } from "./probe.ts";

export interface SearchOptions {
  /** Run i, from 0, uses the seed `seed + i`. */
  readonly seed: number;
  readonly runs?: number;
  readonly forMs?: number;
  onRun?(runs: number): void;
}

export interface SearchResult {
  /** Up to and including the first failure. */
  readonly runs: number;
  readonly finding?: Finding & { readonly seed: number };
}

/** Sizes grow over this many runs, and are mixed after that. */
const GROWING_RUNS = 2000;
/** Later inputs are validated only when something fails on them. */
const ALWAYS_VALIDATED_RUNS = 50;
/** Where nothing can be shrunk, this many more inputs are tried in the hope of a smaller failure. */
const EXTRA_RUNS = 100;
const LANES_PER_JOB = 4;

function sizeOfRun(run: number, seed: number): number {
  return run < GROWING_RUNS ? run / GROWING_RUNS : (new Random(seed).int(0, 1000) / 1000) ** 2;
}

function tryRun(
  jury: Jury,
  program: Program,
  run: number,
  seed: number,
  signal: AbortSignal,
): Promise<Finding | undefined> {
  return blaming(`seed ${seed}`, async () => {
    const input = await jury.stressInput(seed, sizeOfRun(run, seed));
    const blameGenerator = (): Promise<void> =>
      blaming("the generator is at fault", () => requireValid(jury, input));
    if (run < ALWAYS_VALIDATED_RUNS) await blameGenerator();
    const finding = await probe(jury, program, input, signal).catch(async (error: unknown) => {
      if (!signal.aborted) await blameGenerator();
      throw error;
    });
    if (finding) await blameGenerator();
    return finding;
  });
}

/** Tries runs in parallel, but reports the failure or error that trying them in order would have met first. */
async function firstFailure(
  jury: Jury,
  program: Program,
  from: number,
  options: SearchOptions,
  deadline: number,
): Promise<SearchResult> {
  let [next, end] = [from, options.runs ?? Number.POSITIVE_INFINITY];
  let first: { finding: Finding } | { error: unknown } | undefined;
  const lanes = Array.from({ length: jury.machine.sandbox.jobs * LANES_PER_JOB }, () => ({
    run: 0,
    controller: new AbortController(),
  }));
  const work = async (lane: (typeof lanes)[number]): Promise<void> => {
    while (next < end && performance.now() < deadline) {
      lane.run = next++;
      const outcome = await tryRun(
        jury,
        program,
        lane.run,
        options.seed + lane.run,
        lane.controller.signal,
      ).then(
        (finding) => finding && { finding },
        (error: unknown) => ({ error }),
      );
      options.onRun?.(next);
      if (!outcome || lane.run >= end) continue;
      [first, end] = [outcome, lane.run + 1];
      for (const { run, controller } of lanes) if (run >= end) controller.abort();
    }
  };
  await Promise.all(lanes.map(work));
  if (!first) return { runs: next };
  if ("error" in first) throw first.error;
  return { runs: end, finding: { ...first.finding, seed: options.seed + end - 1 } };
}

/** Looks for an input that `program` fails on. A fault of the generator or reference is a `ProblemError`. */
export async function search(jury: Jury, program: Program, options: SearchOptions): Promise<SearchResult> {
  const deadline = performance.now() + (options.forMs ?? Number.POSITIVE_INFINITY);
  const first = await firstFailure(jury, program, 0, options, deadline);
  if (!first.finding || first.finding.trial.verdict === "TLE" || (await jury.canValidate())) return first;
  let smallest = first.finding;
  const runs = Math.min(first.runs + EXTRA_RUNS, options.runs ?? Number.POSITIVE_INFINITY);
  const later = Array.from({ length: runs - first.runs }, (_, index) => options.seed + first.runs + index);
  await mapConcurrently(later, jury.machine.sandbox.jobs, async (seed) => {
    if (performance.now() > deadline) return;
    const finding = await trySmaller(jury, program, seed - options.seed, seed, smallest);
    const isBetter = finding && (finding.input.length - smallest.input.length || seed - smallest.seed) < 0;
    if (isBetter) smallest = { ...finding, seed };
  });
  return { runs: first.runs, finding: smallest };
}

/** A failure is in hand, so a later fault of the generator or reference must not lose it. */
async function trySmaller(
  jury: Jury,
  program: Program,
  run: number,
  seed: number,
  than: Finding,
): Promise<Finding | undefined> {
  try {
    const input = await jury.stressInput(seed, sizeOfRun(run, seed));
    const finding = input.length <= than.input.length ? await probe(jury, program, input) : undefined;
    return finding?.trial.verdict === than.trial.verdict ? finding : undefined;
  } catch (error) {
    if (isProblemsFault(error)) return undefined;
    throw error;
  }
}
