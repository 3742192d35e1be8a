// Which problem an id or alias means.
import { UsageError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import type { Problem } from "./problem.ts";

export type Names = Pick<Problem, "id" | "aliases">;

function answersTo({ id, aliases }: Names, name: string): boolean {
  return [id, ...aliases].some((own) => own.toLowerCase() === name.toLowerCase());
}

/** The problem with exactly that id, or else all that answer to the name. */
export function problemsCalled<T extends Names>(name: string, problems: readonly T[]): T[] {
  const exact = problems.find(({ id }) => id === name);
  return exact ? [exact] : problems.filter((problem) => answersTo(problem, name));
}

export function nameClash(name: string, ids: readonly string[]): UsageError {
  return new UsageError(
    printable(
      `"${name}" names several problems: ${ids.join(", ")}; give an id, or keep the name for one alone`,
    ),
  );
}

/** Refuses a name that several share. */
export function problemCalled<T extends Names>(name: string, problems: readonly T[]): T | undefined {
  const called = problemsCalled(name, problems);
  if (called.length < 2) return called[0];
  throw nameClash(
    name,
    called.map(({ id }) => id),
  );
}
