import { randomInt } from "node:crypto";
import { resolve } from "node:path";
import { requireSavable, saveCase } from "../../author/save-case.ts";
import { causeOf, UsageError } from "../../core/errors.ts";
import { plural, shellQuote } from "../../core/text.ts";
import { displayPath, isFile } from "../../host/paths.ts";
import { diagnose } from "../../judge/diagnose.ts";
import { type Submission, unrunResult } from "../../judge/judge.ts";
import { Jury } from "../../judge/jury.ts";
import { bareProblem } from "../../problem/formats/plain.ts";
import type { CompileFailure } from "../../program/compiler-messages.ts";
import type { Program } from "../../program/program.ts";
import { print, printJson, status, ticker, warn } from "../../report/console.ts";
import { renderCounterexample } from "../../report/stress.ts";
import { labelled, renderSubmission } from "../../report/submission.ts";
import { storeCounterexample } from "../../results/store.ts";
import { type Counterexample, counterexampleFields, toCounterexample } from "../../stress/counterexample.ts";
import { search } from "../../stress/search.ts";
import { chooseProblem } from "../choose-problem.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { ProgramOptions } from "../options.ts";
import { inSession, type Session } from "../session.ts";

interface StressOptions extends ProgramOptions {
  readonly against?: string;
  readonly generator?: string;
  readonly validator?: string;
  readonly seed?: number;
  readonly runs?: number;
  readonly for?: number;
  readonly save?: boolean;
}

const DEFAULT_MS = 10_000;
const MAX_RANDOM_SEED = 1_000_000_000;

function programPath(path: string | undefined): string | undefined {
  if (path !== undefined && !isFile(path)) throw new UsageError(`cannot read ${path}: no such file`);
  return path && resolve(path);
}

/** The user's own programs take the place of the problem's. With both of them, no problem is needed. */
async function juryFor(
  session: Session,
  submission: Submission,
  options: StressOptions,
): Promise<Jury | CompileFailure> {
  const [reference, generator, validator] = [options.against, options.generator, options.validator].map(
    programPath,
  );
  const standsAlone = reference && generator && options.problem === undefined;
  if (standsAlone && options.save)
    throw new UsageError("--save needs a problem to add the case to; name one with -p");
  const base = standsAlone
    ? session.jury(bareProblem("stress", process.cwd()))
    : await chooseProblem(session, submission);
  if (!(base instanceof Jury)) return base;
  const own = base.problem.authoring ?? { seed: "", plan: [] };
  const authoring = {
    ...own,
    reference: reference ?? own.reference,
    stressGenerator: generator ?? own.stressGenerator,
    validator: validator ?? own.validator,
  };
  return new Jury(session.machine, { ...base.problem, authoring });
}

function reportCompileFailure(
  submission: Submission,
  failure: CompileFailure,
  seed: number,
  json?: boolean,
): ExitCode {
  if (json)
    printJson({
      found: true,
      runs: 0,
      seed,
      verdict: "CE",
      input: "",
      expected: "",
      output: "",
      message: failure.message,
    });
  else print(renderSubmission(unrunResult(submission, undefined, failure)));
  return EXIT.rejected;
}

function keep(
  { machine, problem }: Jury,
  { path }: Submission,
  { input, answer, trial }: Counterexample,
): string | null {
  try {
    return displayPath(
      storeCounterexample(machine.workspace, problem.id, path, { in: input, ans: answer, out: trial.output }),
    );
  } catch (error) {
    warn(`the counterexample was not saved in results/: ${causeOf(error)}`);
    return null;
  }
}

async function withDiagnosis(
  jury: Jury,
  { source }: Program,
  found: Counterexample,
): Promise<Counterexample> {
  if (found.trial.verdict !== "RE") return found;
  status("running the input again with sanitizers");
  return {
    ...found,
    diagnosis: (await diagnose(jury, source, { input: found.input }, jury.problem.limits)) ?? found.diagnosis,
  };
}

async function stress(
  jury: Jury,
  submission: Submission,
  program: Program,
  seed: number,
  options: StressOptions,
): Promise<ExitCode> {
  const started = performance.now();
  const rate = (runs: number): number => Math.round((1000 * runs) / (performance.now() - started));
  const { runs, finding } = await search(jury, program, {
    seed,
    runs: options.runs,
    forMs: options.for ?? (options.runs ? undefined : DEFAULT_MS),
    onRun: (count) => ticker(() => `${plural(count, "input")}, ${rate(count)} a second`),
  });
  if (!finding) {
    if (options.json) printJson({ found: false, runs, seed, runsPerSecond: rate(runs) });
    else print([`No failure in ${plural(runs, "input")} (${rate(runs)} a second, --seed ${seed}).`]);
    return EXIT.ok;
  }
  const onShrink = (bytes: number): void => ticker(() => `shrinking: ${plural(bytes, "byte")}`);
  const found = await withDiagnosis(
    jury,
    program,
    await toCounterexample(jury, program, finding, { onShrink }),
  );
  const path = keep(jury, submission, found);
  if (!options.json) {
    print([
      ...renderCounterexample(found),
      "",
      ...(found.shrunk
        ? []
        : labelled(
            "note",
            "not shrunk, which takes a validator; this is the smallest failing input that was found",
          )),
      ...labelled("found", `on input ${runs}; --seed ${seed} finds it again`),
      ...(path ? labelled("input", shellQuote(path)) : []),
    ]);
  }
  const saved = options.save ? displayPath(await saveCase(jury, found.input, found.answer)) : null;
  if (options.json)
    printJson({
      found: true,
      runs,
      seed,
      ...counterexampleFields(found),
      inputSeed: finding.seed,
      path,
      saved,
    });
  else if (saved) print(labelled("added", saved));
  return EXIT.rejected;
}

export function run(path: string, options: StressOptions): Promise<ExitCode> {
  return inSession(options, async (session) => {
    const seed = options.seed ?? randomInt(1, MAX_RANDOM_SEED);
    const submission = session.readSubmission(path);
    status(`compiling ${path}`);
    const jury = await juryFor(session, submission, options);
    if (!(jury instanceof Jury)) return reportCompileFailure(submission, jury, seed, options.json);
    if (options.save) requireSavable(jury);
    const [program] = await Promise.all([jury.build(submission.source), jury.prepareStress()]);
    return program.ok
      ? stress(jury, submission, program, seed, options)
      : reportCompileFailure(submission, program, seed, options.json);
  });
}
