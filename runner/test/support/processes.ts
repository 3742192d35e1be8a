import { readdirSync, readFileSync } from "node:fs";

/** The ids of live processes that gave themselves `name`, or have it among their arguments. */
export function processesNamed(name: string) {
  return readdirSync("/proc").filter((pid) => {
    try {
      const isDead = /\) [ZX]/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
      return (
        !isDead &&
        ["comm", "cmdline"].some((file) => readFileSync(`/proc/${pid}/${file}`, "utf8").includes(name))
      );
    } catch {
      return false;
    }
  });
}

/** Short enough for a process name, and no other test's. */
export function uniqueName() {
  return `t${crypto.randomUUID().slice(0, 8)}`;
}

/** For `expect.poll`: generous, since a busy machine must not fail a test. */
export const PATIENTLY = { timeout: 60_000, interval: 20 };
