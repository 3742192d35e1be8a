// Building and running the programs that a problem brings.
import { JudgeError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { type Code, SCRIPTS } from "../problem/programs.ts";
import { sourceOfCode } from "../program/code.ts";
import type { Machine } from "../program/machine.ts";
import type { Invocation, Program } from "../program/program.ts";
import type { RunRequest } from "../sandbox/run.ts";

export async function buildCode(machine: Machine, role: string, code: Code): Promise<Program> {
  const subject = `the ${role} ${printable(code.name)}`;
  const source = sourceOfCode(code, machine.languages);
  if (!source)
    throw new JudgeError(
      `${subject} is in an unknown language (${printable(code.language)}); add it to languages.yaml`,
    );
  const built = await machine.build(source);
  if (built.ok) return built;
  throw new JudgeError(
    /testlib\.h: No such file/.test(built.message)
      ? `${subject} needs testlib.h, which the problem lacks; put it beside the ${role}, or set GRADE_TESTLIB to its path`
      : `${subject} does not compile: ${built.message}`,
  );
}

/** A `run` script must start processes, which no other program may. */
export function requestOf(program: Program, invocation: Invocation): RunRequest {
  return { ...program.request(invocation), mayFork: program.source.language.id === SCRIPTS };
}
