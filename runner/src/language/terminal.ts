// A program writes to a pipe, where it would hold a prompt back. This makes it print as it does at a terminal.
import type { Language } from "./language.ts";

const FILE = "at-terminal.c";
/** Valid as both C and C++. Reading a line-buffered stdin flushes stdout. */
const LINE_BUFFERING = `#include <stdio.h>
__attribute__((constructor(101))) static void buffer_by_lines(void) {
  setvbuf(stdin, NULL, _IOLBF, 0);
  setvbuf(stdout, NULL, _IOLBF, 0);
}
`;

export function atTerminal(language: Language): Language {
  const { includes, compile, files, env, extensions } = language;
  if (includes && compile)
    return {
      ...language,
      files: { ...files, [FILE]: LINE_BUFFERING },
      compile: compile.flatMap((word) => (/^\{sources?\}$/.test(word) ? [word, FILE] : word)),
    };
  return extensions.includes(".py") ? { ...language, env: { ...env, PYTHONUNBUFFERED: "1" } } : language;
}
