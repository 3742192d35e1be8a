// What a build with sanitizers needs, whether `--debug` or the user's own flags asked for them.
import { type Language, withoutStaticLinking } from "./language.ts";

// Looking for leaks needs ptrace, and a leak is no mistake in a contest.
export const ASAN_OPTIONS =
  "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:print_legend=0";

const SETTINGS: Readonly<Record<string, string>> = {
  ASAN_OPTIONS,
  LSAN_OPTIONS: "detect_leaks=0",
  UBSAN_OPTIONS: "halt_on_error=1:print_stacktrace=1",
};
const CHECK = /^(-fsanitize=|-D_GLIBCXX_DEBUG)/;

function isCheckFlag(flag: string): boolean {
  return CHECK.test(flag);
}

/**
 * Adapts a language whose flags ask for a sanitizer. The user's own sanitizer options come last, and so win.
 */
export function fittedToSanitizers(language: Language): Language {
  const { flags, compile = [], env = {}, uncheckedFlags = flags } = language;
  if (![...flags, ...compile].some((flag) => flag.startsWith("-fsanitize="))) return language;
  const settings = Object.entries(SETTINGS).map(([name, ours]) => [
    name,
    env[name] ? `${ours}:${env[name]}` : ours,
  ]);
  return {
    ...language,
    // Sanitizer libraries cannot be linked statically.
    probes: withoutStaticLinking(language.probes),
    env: { ...env, ...Object.fromEntries(settings) },
    uncheckedFlags: uncheckedFlags.filter((flag) => !isCheckFlag(flag)),
  };
}

export function withoutChecks(language: Language): Language {
  const { uncheckedFlags, ...rest } = language;
  return {
    ...rest,
    flags: uncheckedFlags ?? language.flags,
    compile: language.compile?.filter((word) => !isCheckFlag(word)),
  };
}
