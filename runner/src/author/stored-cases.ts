import { InvalidInput } from "../api/input-reader.ts";
import { ProblemError } from "../core/errors.ts";
import { discard, readAll } from "../host/data.ts";
import { hashData } from "../host/hash.ts";
import { displayPath } from "../host/paths.ts";
import { blaming } from "../judge/blame.ts";
import { checkOutput } from "../judge/check.ts";
import type { Jury } from "../judge/jury.ts";
import { readCase } from "../problem/case-data.ts";
import type { Case, Problem } from "../problem/problem.ts";

export interface StoredCase {
  readonly group: string;
  readonly testCase: Case;
}

/** A case's name beside the hash of its input. */
export type InputHash = readonly [name: string, hash: string];

/** The cases that no generator of the problem makes. */
export function keptCases({ groups, authoring }: Problem): StoredCase[] {
  const planned = new Set(authoring?.plan.map(({ group, name }) => `${group}/${name}`));
  return groups
    .flatMap(({ name, cases }) => cases.map((testCase) => ({ group: name, testCase })))
    .filter(({ testCase }) => !planned.has(testCase.name));
}

/** Throws unless the input is valid and the reference, if there is one, agrees with the answer. */
export function checkStoredCase(jury: Jury, { group, testCase }: StoredCase): Promise<InputHash> {
  return blaming(displayPath(testCase.input), async () => {
    const data = readCase(jury.problem, testCase);
    try {
      const input = readAll(data.input);
      const violation = await jury.violation(input, group, testCase);
      if (violation) throw new InvalidInput(violation);
      const check =
        jury.problem.authoring?.reference &&
        !jury.problem.interactor &&
        (await checkOutput(jury, { ...data, testCase }, await jury.solve(input)));
      if (check && check.verdict !== "AC") {
        throw new ProblemError(
          `the reference disagrees with ${displayPath(testCase.answer)} (${check.message}); mend whichever is wrong`,
        );
      }
      return [testCase.name, hashData(input)];
    } finally {
      discard(data.input, data.answer);
    }
  });
}

/** A sentence for each case whose input an earlier case has too. */
export function findDuplicates(inputs: readonly InputHash[]): string[] {
  const firstWith = new Map(inputs.toReversed().map(([name, hash]) => [hash, name]));
  return inputs.flatMap(([name, hash]) =>
    firstWith.get(hash) === name ? [] : [`${name} has the same input as ${firstWith.get(hash)}`],
  );
}
