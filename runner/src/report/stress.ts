import { excerptOfStart } from "../compare/excerpt.ts";
import type { Counterexample } from "../stress/counterexample.ts";
import { renderFailure } from "./failure.ts";
import { headline, labelled } from "./submission.ts";

const INPUT_LINES = 12;

export function renderCounterexample({
  trial,
  answer,
  message,
  failure,
  diagnosis,
  shrunk,
}: Counterexample): string[] {
  // A run that crashed was never compared, but both outputs are still worth seeing.
  const outputs = failure.difference
    ? []
    : [
        { title: "expected", excerpt: excerptOfStart(answer, INPUT_LINES) },
        { title: "output", excerpt: excerptOfStart(trial.output, INPUT_LINES) },
      ];
  return [
    ...headline(trial.verdict, shrunk ? " on a shrunk input" : "", message),
    ...renderFailure(failure, INPUT_LINES, outputs),
    ...(diagnosis ? labelled("diagnosis", diagnosis) : []),
  ];
}
