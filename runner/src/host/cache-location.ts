import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

export function configuredCacheFolder(): string {
  const { GRADE_CACHE_DIR, XDG_CACHE_HOME = "" } = process.env;
  if (GRADE_CACHE_DIR) return resolve(GRADE_CACHE_DIR);
  return join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), ".cache"), "grade");
}
