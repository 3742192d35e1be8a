import { findExecutable } from "../../src/host/executables.ts";

/** For `it.skipIf`: whether a tool is missing. In CI nothing is skipped, so a missing tool fails its tests. */
export function lacks(...tools: string[]) {
  return !process.env.CI && tools.some((tool) => !findExecutable([tool]));
}
