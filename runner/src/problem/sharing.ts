// A case is listed by one group, and may count in others too.
import type { Case, Group } from "./problem.ts";

/** For each group, all the cases that count in it, in judging order. */
function countedCases(groups: readonly Group[]): (readonly Case[])[] {
  return groups.map((group) => {
    if (!group.sharedCases) return group.cases;
    const shared = new Set(group.sharedCases);
    return groups.flatMap((other) =>
      other === group ? other.cases : other.cases.filter(({ name }) => shared.has(name)),
    );
  });
}

/** The names of the groups that count a case which another group lists. */
export function groupsSharing(groups: readonly Group[], caseName: string): string[] {
  return groups.flatMap(({ name, sharedCases }) => (sharedCases?.includes(caseName) ? name : []));
}

/** Groups that each list all the cases that count in them, so that a case may be listed several times. */
export function withoutSharing(groups: readonly Group[]): Group[] {
  const counted = countedCases(groups);
  return groups.map(({ sharedCases, ...group }, index) => ({ ...group, cases: counted[index] }));
}

/**
 * Undoes `withoutSharing`: of the groups that list the same `Case` object, the first keeps it and the others
 * share it. `homeOf` may name another group to keep it.
 */
export function withSharing(
  groups: readonly Group[],
  homeOf: (testCase: Case) => string | undefined = () => undefined,
): Group[] {
  const kept = new Set<Case>();
  return groups.map((group) => {
    const [cases, sharedCases] = [[] as Case[], [] as string[]];
    for (const testCase of group.cases) {
      if (kept.has(testCase) || (homeOf(testCase) ?? group.name) !== group.name) {
        sharedCases.push(testCase.name);
        continue;
      }
      kept.add(testCase);
      cases.push(testCase);
    }
    return sharedCases.length > 0 ? { ...group, cases, sharedCases } : group;
  });
}

/** The groups that `name` includes, directly or through others. It is among them only if they form a circle. */
export function includedBy(name: string, includesOf: (name: string) => readonly string[]): Set<string> {
  const found = new Set(includesOf(name));
  for (const included of found) for (const next of includesOf(included)) found.add(next);
  return found;
}
