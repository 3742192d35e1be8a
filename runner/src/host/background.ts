/** It runs in a process group of its own, which is what `kill 0` ends: when the command does, or else the sleep. */
const WITH_WATCHDOG = `/bin/sh -c 'sleep "$0"; kill -s KILL 0' "$0" & "$@"; kill -s KILL 0`;

/**
 * Starts a command that nobody waits for, and that is killed with its children after `lifeMs`. The clock is kept outside
 * it, since a Node that is refused a thread hangs before it runs any script.
 */
export async function startInBackground(argv: readonly string[], lifeMs: number): Promise<void> {
  const { execa } = await import("execa");
  const options = { detached: true, stdio: "ignore", reject: false } as const;
  execa("/bin/sh", ["-c", WITH_WATCHDOG, String(Math.ceil(lifeMs / 1000)), ...argv], options).unref();
}
