import { mapConcurrently } from "../../core/async.ts";
import { ProblemError } from "../../core/errors.ts";
import { plural, printable } from "../../core/text.ts";
import { readAll } from "../../host/data.ts";
import { displayPath } from "../../host/paths.ts";
import type { Case } from "../../problem/problem.ts";
import { selectGroups } from "../../problem/selection.ts";
import { print, printJson } from "../../report/console.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../options.ts";
import { nameOfInput, readInput } from "../read-input.ts";
import { inSession } from "../session.ts";

/** Inputs are checked as they are, unconverted: telling a setter about CRLF is part of the job. */
export function run(files: string[], options: CommonOptions & { group?: string }): Promise<ExitCode> {
  return inSession(options, async (session) => {
    const jury = await session.namedJury();
    if (files.length === 0) await jury.prepare();
    const { problem } = jury;
    if (!(await jury.canValidate())) throw new ProblemError(`${problem.id} has no validator`);
    const groups = options.group ? selectGroups(problem, { groups: [options.group] }) : problem.groups;
    const inputs: { path: string; group?: string; testCase?: Case }[] =
      files.length > 0
        ? files.map((path) => ({ path, group: options.group }))
        : groups.flatMap(({ name, cases }) =>
            cases.map((testCase) => ({ path: displayPath(testCase.input), group: name, testCase })),
          );
    const findings = await mapConcurrently(
      inputs,
      session.machine.sandbox.jobs,
      async ({ path, group, testCase }) => {
        const violation = await jury.violation(readAll(await readInput(path)), group, testCase);
        return { input: path, valid: violation === undefined, message: violation ?? "" };
      },
    );
    const invalid = findings.filter(({ valid }) => !valid);
    if (options.json) for (const finding of findings) printJson(finding);
    else {
      print(invalid.map(({ input, message }) => `${nameOfInput(input)}: ${printable(message)}`));
      print([`${findings.length - invalid.length} of ${plural(findings.length, "input")} valid`]);
    }
    return invalid.length === 0 ? EXIT.ok : EXIT.rejected;
  });
}
