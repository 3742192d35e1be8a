// `grade verify --harden`: a new case for each wrong example program that the data lets through.
import { type ExampleReport, submissionOf } from "../author/examples.ts";
import { requireSavable, saveCase } from "../author/save-case.ts";
import { displayPath } from "../host/paths.ts";
import type { Jury } from "../judge/jury.ts";
import type { Example } from "../problem/problem.ts";
import { note, status } from "../report/console.ts";
import { toCounterexample } from "../stress/counterexample.ts";
import { type Finding, probe } from "../stress/probe.ts";
import { search } from "../stress/search.ts";

const SEARCH = { seed: 1, forMs: 20_000 };

/** A finding made for an earlier program serves again if it can, which keeps the data small. */
async function findAgainst(
  jury: Jury,
  example: Example,
  earlier: readonly Finding[],
): Promise<Finding | undefined> {
  const program = await jury.build(submissionOf(jury, example).source);
  if (!program.ok) return undefined;
  for (const known of earlier) if (await probe(jury, program, known)) return known;
  const { finding } = await search(jury, program, SEARCH);
  return finding && toCounterexample(jury, program, finding);
}

/** Returns the paths of the inputs that it added. */
export async function harden(jury: Jury, reports: readonly ExampleReport[]): Promise<string[]> {
  const added = new Map<Finding, string>();
  for (const { example, result } of reports) {
    if (example.verdict === "AC" || result?.verdict !== "AC") continue;
    requireSavable(jury);
    status(`looking for an input that ${example.name} fails on`);
    const finding = await findAgainst(jury, example, [...added.keys()]);
    if (finding && !added.has(finding))
      added.set(finding, displayPath(await saveCase(jury, finding.input, finding.answer)));
    note(
      finding
        ? `${example.name} now fails on ${added.get(finding)}`
        : `found no input that ${example.name} fails on`,
    );
  }
  return [...added.values()];
}
