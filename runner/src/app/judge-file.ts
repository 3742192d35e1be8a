// Judges one file, stores the attempt, and then looks further into a failure.

import { relative } from "node:path";
import { causeOf } from "../core/errors.ts";
import { MAX_EXPLAINED_BYTES } from "../core/limits.ts";
import type { CaseResult, SubmissionResult } from "../core/result.ts";
import { Scope } from "../core/scope.ts";
import { diagnose } from "../explain/diagnose.ts";
import type { Data } from "../host/data.ts";
import { readAll, sizeOf } from "../host/data.ts";
import { displayPath } from "../host/paths.ts";
import type { JudgingOptions } from "../judge/judge.ts";
import type { Judgement, Submission } from "../judge/judgement.ts";
import type { SkipRules } from "../judge/scoresheet.ts";
import { readCase } from "../problem/case-data.ts";
import type { FoundProblem } from "../problem/catalog.ts";
import type { Selection } from "../problem/selection.ts";
import { caseNamed } from "../problem/selection.ts";
import type { Source } from "../program/source.ts";
import type { Attempt } from "../results/attempt.ts";
import { Store } from "../results/store.ts";
import type { Work } from "../rules/noip.ts";
import { underRules } from "../rules/noip.ts";
import type { Counterexample } from "../stress/counterexample.ts";
import { counterexampleFields, toCounterexample } from "../stress/counterexample.ts";
import { probe } from "../stress/probe.ts";
import { isProblemsFault } from "../tools/blame.ts";
import type { PreparedProblem } from "../tools/tools.ts";
import { problemFor } from "./identify.ts";
import { OpenProblem } from "./open-problem.ts";
import type { OwnOutputs } from "./own-outputs.ts";
import type { ContestRequest } from "./plan.ts";
import { attemptOf, conditionsOf } from "./provenance.ts";
import type { Session } from "./session.ts";

export interface JudgeRequest extends ContestRequest, Selection, SkipRules {
  readonly paths: readonly string[];
  /** Look for the faulty line after any failure, and shrink the failing case. */
  readonly explain?: boolean;
  /** Reuse no stored result of a class. */
  readonly rejudge?: boolean;
}

/** A file's events, in their order. */
export interface FileListener {
  onCase?(result: CaseResult): void;
  /** With `isDiagnosing`, the best diagnosis that there is comes later. */
  onVerdict(
    result: SubmissionResult,
    about: { outputPath?: string; problemName?: string; isDiagnosing: boolean },
  ): void;
  onDiagnosis(diagnosis: string): void;
  onCounterexample(counterexample: Counterexample): void;
  onFileDone(result: SubmissionResult): void;
}

async function shrunkCase(
  { machine, events }: Session,
  problem: PreparedProblem,
  source: Source,
  input: Data,
  signal?: AbortSignal,
): Promise<Counterexample | undefined> {
  if (!problem.tools.reference.path || sizeOf(input) > MAX_EXPLAINED_BYTES) return undefined;
  using scope = new Scope();
  const program = await machine.build(source, { scope, problem, signal });
  if (!program.ok) return undefined;
  events.status("shrinking the failing case");
  try {
    const finding = await probe(problem, program, { input: readAll(input) }, signal);
    const options = { jobs: machine.sandbox.jobs, signal };
    const counterexample = finding && (await toCounterexample(problem, program, finding, options));
    return counterexample?.shrunk ? counterexample : undefined;
  } catch (error) {
    if (!isProblemsFault(error)) throw error;
    events.warn(`the case was not shrunk: ${error.message}`);
    return undefined;
  }
}

/** The result with the line at fault, and a smaller input if that is wanted. The verdict never changes. */
async function withDiagnosis(
  session: Session,
  { problem, source }: Work,
  result: SubmissionResult,
  { listener, shrinks, signal }: { listener: FileListener; shrinks?: boolean; signal?: AbortSignal },
): Promise<SubmissionResult> {
  using scope = new Scope();
  const data = readCase(problem, caseNamed(problem, result.failure?.case ?? ""), scope);
  session.events.status("running the case again with sanitizers");
  const diagnosis = (await diagnose(session.machine, problem, source, data, signal)) ?? result.diagnosis;
  if (diagnosis && source.language.debugFlags) listener.onDiagnosis(diagnosis);
  const counterexample = shrinks ? await shrunkCase(session, problem, source, data.input, signal) : undefined;
  if (!counterexample) return { ...result, diagnosis };
  listener.onCounterexample(counterexample);
  return { ...result, diagnosis, counterexample: counterexampleFields(counterexample) };
}

async function judgeOwn(
  session: Session,
  open: OpenProblem,
  submission: Submission,
  options: JudgingOptions,
): Promise<Judgement> {
  const { id, title, format, unanswered = [] } = open.problem;
  const judgement = await (unanswered.length > 0 && open.problem.task.kind !== "output-only"
    ? (await import("./unjudged.ts")).judgeAndShow(session, open, submission, options)
    : session.judge(open, submission, options));
  return format === "plain" && title !== id
    ? { ...judgement, result: { ...judgement.result, title } }
    : judgement;
}

/** What `-p` takes to find the problem again. The cases that lie with a source are found with no `-p`. */
function nameForRerun({ origin, location, source }: FoundProblem): string | undefined {
  if (source) return undefined;
  return origin.includes("/") ? displayPath(location).replace(/^(?![./])/, "./") : origin;
}

export async function judgeFile(
  session: Session,
  path: string,
  request: JudgeRequest,
  listener: FileListener,
  { first, signal, outputs }: Pick<JudgingOptions, "first" | "signal"> & { outputs?: OwnOutputs } = {},
): Promise<Attempt> {
  const { events, workspace } = session;
  const submission = outputs?.submission ?? session.sources.read(path);
  const conditions = conditionsOf(session, request);
  events.status(`${outputs ? "checking" : "compiling"} ${path}`);
  const found = await problemFor(session, submission);
  const problem = found instanceof OpenProblem ? found : undefined;
  const onCase = (result: CaseResult, done: number, total: number): void => {
    events.progress(done, total, `${result.name} ${result.verdict}`);
    listener.onCase?.(result);
  };
  const judgement =
    found instanceof OpenProblem
      ? await judgeOwn(session, found, submission, { ...conditions, first, signal, onCase })
      : found;

  const store = Store.forFiles(workspace);
  const file = relative(workspace, session.resolve(path));
  const { outputPath, ...attempt } = store.add(
    attemptOf(
      file,
      submission,
      outputs ? { ...judgement, outside: { ...judgement.outside, ...outputs.outside } } : judgement,
      { problem, conditions },
    ),
    judgement.output,
  );
  if (store.failure)
    events.warn(`the result was not saved in ${displayPath(store.folder)}: ${causeOf(store.failure)}`);

  const { result } = judgement;
  // Without --explain, a second build with sanitizers is made only for a single file that crashed.
  const isWanted = !outputs && (request.explain || (request.paths.length === 1 && result.verdict === "RE"));
  const looksFurther = problem !== undefined && result.failure !== null && !result.lostToRules && isWanted;
  listener.onVerdict(result, {
    outputPath: result.failure?.difference ? outputPath : undefined,
    problemName: problem && nameForRerun(problem.found),
    isDiagnosing: Boolean(looksFurther && submission.source.language.debugFlags),
  });
  const options = { listener, shrinks: request.explain, signal };
  const final = looksFurther
    ? store.amend(
        attempt,
        await withDiagnosis(
          session,
          underRules(await problem.prepare(), submission.source, conditions.rules),
          result,
          options,
        ),
      )
    : attempt;
  listener.onFileDone(final.result);
  return final;
}
