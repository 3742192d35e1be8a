/** macOS has no `timeout`. To `kill`, 0 is the process group, which is the shell's own as it is detached. */
const WITH_DEADLINE = `/bin/sh -c 'trap "kill -s KILL 0" EXIT; command -p sleep "$0"' "$0" & "$@"; kill -s KILL 0`;

/**
 * Starts a command that nobody waits for, and that is killed with its children after `lifeMs`. The clock is kept outside
 * it, since a Node that is refused a thread hangs before it runs any script.
 */
export async function startInBackground(argv: readonly string[], lifeMs: number): Promise<void> {
  const { execa } = await import("execa");
  const options = { detached: true, stdio: "ignore", reject: false } as const;
  execa("/bin/sh", ["-c", WITH_DEADLINE, String(Math.ceil(lifeMs / 1000)), ...argv], options).unref();
}
