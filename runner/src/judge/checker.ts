// Runs a problem's checker. Whatever goes wrong with it is JE, and never the contestant's fault.
import { join } from "node:path";
import { JURY_LIMITS, type Limits } from "../core/limits.ts";
import { printable } from "../core/text.ts";
import { cachedEntry } from "../host/cache.ts";
import { type Data, readAll } from "../host/data.ts";
import { writeAtomically } from "../host/files.ts";
import { hashOf } from "../host/hash.ts";
import { displayPath } from "../host/paths.ts";
import type { Checker, Code, Protocol } from "../problem/programs.ts";
import type { Program } from "../program/program.ts";
import { discardRun, type RunReport, type RunRequest } from "../sandbox/run.ts";
import { isProblemsFault } from "./blame.ts";
import type { Check, Question } from "./check.ts";
import { classify } from "./classify.ts";
import { requestOf } from "./code-runs.ts";
import type { Jury } from "./jury.ts";
import { CONVENTIONS, replyIn, scored } from "./protocols.ts";

type Role = "checker" | "interactor";
type CheckerProgram = Checker & { readonly protocol: Protocol };

export function limitsOfChecker({ timeMs = JURY_LIMITS.timeMs }: Checker): Limits {
  return { ...JURY_LIMITS, timeMs };
}

function settled(role: Role, { name }: Code, outcome: Check | string): Check {
  if (typeof outcome !== "string") return outcome;
  return { verdict: "JE", score: 0, message: `the ${role} ${printable(name)} ${outcome}` };
}

/** An interactor is called like a checker, but with no `output`: it writes that file, or reads the dialogue. */
export function checkerRequest(
  checker: CheckerProgram,
  program: Program,
  { input, answer, testCase }: Question,
  output?: Data,
): RunRequest {
  const { names, files: fixed = {}, args } = CONVENTIONS[checker.protocol];
  const files = new Map<string, Data>(Object.entries(fixed));
  for (const [name, text] of Object.entries(checker.files ?? {})) files.set(name, Buffer.from(text));
  files.set(names.input, input).set(names.answer, answer);
  if (names.output && output) files.set(names.output, output);
  return requestOf(program, {
    limits: limitsOfChecker(checker),
    args: [...args({ fullScore: testCase?.fullScore }), ...(testCase?.checkerArgs ?? [])],
    stdin: names.output ? undefined : output,
    files,
  });
}

export function readChecker(
  role: Role,
  checker: CheckerProgram,
  program: Program,
  { testCase }: Question,
  report: RunReport,
): Check {
  if (report.stoppedFor === "wall") return settled(role, checker.code, "hung, and was stopped");
  const fault = classify(report, program, limitsOfChecker(checker));
  const isExitCode = fault?.verdict === "RE" && report.exitCode !== undefined && !report.stoppedFor;
  if (fault && !isExitCode) return settled(role, checker.code, `failed: ${fault.message}`);
  const stakes = { scale: checker.scale, fullScore: testCase?.fullScore };
  return settled(role, checker.code, CONVENTIONS[checker.protocol].read(replyIn(report), stakes));
}

async function askModule(jury: Jury, code: Code, question: Question, output: Data): Promise<Check | string> {
  const { folder } = await cachedEntry(`module-${hashOf(code)}`, (draft) =>
    writeAtomically(join(draft, code.entry), code.files[code.entry]),
  );
  const path = join(folder, code.entry);
  const [input, expected, printed] = [question.input, question.answer, output].map((data) =>
    readAll(data).toString(),
  );
  try {
    const result = await jury.machine.scripts.call(path, "check", { input, expected, output: printed });
    if (!result) return "gave no result; its default export needs a check hook that returns { score }";
    return scored(String(result.score), 1, String(result.message ?? ""));
  } catch (error) {
    if (!isProblemsFault(error)) throw error;
    return `failed: ${error.message.replace(`${displayPath(path)} failed in check: `, "")}`;
  }
}

export async function runChecker(
  jury: Jury,
  { protocol, ...rest }: Checker,
  question: Question,
  output: Data,
  signal?: AbortSignal,
): Promise<Check> {
  if (protocol === "module")
    return settled("checker", rest.code, await askModule(jury, rest.code, question, output));
  const checker = { protocol, ...rest };
  const program = await jury.built("checker", checker.code);
  const report = await jury.machine.sandbox.run(checkerRequest(checker, program, question, output), {
    signal,
  });
  try {
    return readChecker("checker", checker, program, question, report);
  } finally {
    discardRun(report);
  }
}
