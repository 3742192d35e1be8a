import { UsageError } from "../core/errors.ts";
import { isInside, PACKAGE_ROOT, realPath } from "../host/paths.ts";
import type { Jury } from "../judge/jury.ts";

/** A shipped problem may be changed only from inside a checkout, which is then the workspace. */
export function isOwn({ problem, machine }: Jury): boolean {
  const isCheckout = realPath(machine.workspace) === PACKAGE_ROOT && !PACKAGE_ROOT.includes("/node_modules/");
  return isCheckout || !isInside(realPath(problem.folder), `${PACKAGE_ROOT}/problems`);
}

export function requireOwn(jury: Jury): void {
  if (isOwn(jury)) return;
  const { id, folder } = jury.problem;
  throw new UsageError(
    `${id} ships with grade and is never changed; copy ${folder} to problems/, and its oracle to reference/`,
  );
}
