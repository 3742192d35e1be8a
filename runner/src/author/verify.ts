import { mapConcurrently } from "../core/async.ts";
import { ProblemError } from "../core/errors.ts";
import { plural } from "../core/text.ts";
import type { Jury } from "../judge/jury.ts";
import { allCases, type Problem } from "../problem/problem.ts";
import { checkExample, type ExampleReport, narrowCatches, suggestTimeLimit } from "./examples.ts";
import { generate } from "./generate.ts";
import { checkStoredCase, findDuplicates, keptCases } from "./stored-cases.ts";

export interface Verification {
  readonly problem: string;
  readonly ok: boolean;
  /** What is wrong with the data. */
  readonly faults: readonly string[];
  /** What was checked of the data, in a sentence. */
  readonly checked: string;
  readonly examples: readonly ExampleReport[];
  readonly caughtByOneCase: readonly { example: string; case: string }[];
  readonly suggestedTimeLimitMs: number | null;
}

type OnProgress = (done: number, total: number, name: string) => void;

/** A package shares cases between its groups on purpose, and has its own rule for the time limit. */
function isPackage({ format }: Problem): boolean {
  return format !== "native" && format !== "plain";
}

async function dataFaults(jury: Jury, onProgress: OnProgress): Promise<string[]> {
  const { problem } = jury;
  if (problem.format !== "native") {
    const inputs = await mapConcurrently(keptCases(problem), jury.machine.sandbox.jobs, (stored) =>
      checkStoredCase(jury, stored),
    );
    return isPackage(problem) ? [] : findDuplicates(inputs);
  }
  const { changed, removed, duplicates, unrepeatable } = await generate(jury, { check: true, onProgress });
  const outdated = [...changed, ...removed];
  const stale = `${plural(outdated.length, "generated file")} out of date, first ${outdated[0]}; run grade gen -p ${problem.id}`;
  return [
    ...unrepeatable,
    ...duplicates.map((text) => `duplicate case: ${text}`),
    ...(outdated.length > 0 ? [stale] : []),
  ];
}

async function describeChecks(jury: Jury): Promise<string> {
  const { authoring } = jury.problem;
  return [
    plural(allCases(jury.problem).length, "case"),
    (await jury.canValidate()) ? "inputs valid" : "no validator",
    ...jury.idleValidators().map(({ code }) => `${code.name} not run`),
    ...(isPackage(jury.problem) || jury.problem.interactor
      ? []
      : [authoring?.reference ? "answers right" : "no reference"]),
    ...(authoring?.plan.length ? ["generated data current"] : []),
    ...(isPackage(jury.problem) ? [] : ["no duplicates"]),
  ].join(", ");
}

/** Checks a problem as its setter would before a contest. The problem's faults are findings, not errors. */
export async function verify(jury: Jury, onProgress: OnProgress): Promise<Verification> {
  await jury.prepare();
  await jury.buildCheckers();
  const { problem, machine } = jury;
  const faults: string[] = [];
  const orFault = async <T>(step: () => Promise<T>, otherwise: T): Promise<T> => {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      faults.push(error.message);
      return otherwise;
    }
  };
  faults.push(...(await orFault(() => dataFaults(jury, onProgress), [])));
  const checked = faults.length === 0 ? await describeChecks(jury) : "";
  let done = 0;
  const checkAll = (): Promise<ExampleReport[]> =>
    mapConcurrently(problem.examples, machine.sandbox.jobs, async (example) => {
      const report = await checkExample(jury, example);
      onProgress(++done, problem.examples.length, example.name);
      return report;
    });
  const examples = await orFault(checkAll, []);
  return {
    problem: problem.id,
    ok: faults.length === 0 && examples.every(({ complaints }) => complaints.length === 0),
    faults,
    checked,
    examples,
    caughtByOneCase: narrowCatches(examples),
    suggestedTimeLimitMs: isPackage(problem) ? null : suggestTimeLimit(examples),
  };
}
