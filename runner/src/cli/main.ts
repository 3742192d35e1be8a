import { CommanderError } from "commander";
import { errorCode } from "../core/errors.ts";
import { describeError, EXIT } from "./exit.ts";
import { buildProgram } from "./program.ts";

const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

/** Exiting, unlike dying of the signal, removes our temporary files. A command may take a signal over. */
function exitOnSignals(): void {
  for (const [signal, code] of Object.entries(SIGNAL_EXIT_CODES)) {
    process.on(signal, () => process.listenerCount(signal) === 1 && process.exit(code));
  }
}

async function main(): Promise<void> {
  // A reader such as `head` may leave early. The exit code is still the verdict's.
  process.stdout.on("error", (error) => errorCode(error) === "EPIPE" || process.exit(EXIT.judgeError));
  exitOnSignals();
  try {
    const program = buildProgram();
    if (process.argv.length <= 2) program.help({ error: true });
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
      return;
    }
    const { message, code } = describeError(error);
    (await import("../report/console.ts")).complain(message);
    process.exitCode = code;
  }
}

void main();
