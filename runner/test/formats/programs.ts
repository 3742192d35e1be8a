// Small programs for the fixtures. They are C, which compiles fastest.

export function inC(body: string) {
  const headers = ["stdio", "stdlib", "string", "time", "unistd"].map((name) => `#include <${name}.h>\n`);
  return `${headers.join("")}int main(int argc, char **argv) {\n${body}\nreturn 0; }\n`;
}

/** Copies its input. With a checker that obeys the output, each case chooses its own outcome. */
export const ECHO = inC("for (int c; (c = getchar()) != EOF;) putchar(c);");

/** Speaks like testlib. The output holds its exit code and then its message; -1 crashes it, and -2 hangs it. */
export const OBEDIENT_TESTLIB = inC(`
  FILE *output = fopen(argv[2], "r"); int code;
  if (fscanf(output, "%d ", &code) != 1) return 3;
  if (code == -1) abort();
  while (code == -2) pause();
  for (int c; (c = fgetc(output)) != EOF;) fputc(c, stderr);
  return code;`);

/** Speaks like a Kattis validator. The output holds its exit code, a feedback file and that file's content. */
export const OBEDIENT_KATTIS = inC(`
  int code; char name[99], path[999], text[99];
  if (scanf("%d", &code) != 1) return 1;
  while (scanf("%s %s", name, text) == 2) {
    sprintf(path, "%s%s", argv[3], name);
    fputs(text, fopen(path, "w"));
  }
  return code;`);

/** Hides the number in its input, and answers up to 12 guesses with <, > or =. */
export function guessInteractor(accept: number, reject: number, onAccept = "") {
  return inC(`
  int secret, guess;
  if (fscanf(fopen(argv[1], "r"), "%d", &secret) != 1) abort();
  for (int turn = 1; turn <= 12; turn++) {
    if (scanf("%d", &guess) != 1) { fputs("no guess", stderr); return ${reject}; }
    puts(guess < secret ? ">" : guess > secret ? "<" : "="); fflush(stdout);
    if (guess == secret) { ${onAccept} return ${accept}; }
  }
  fputs("too many guesses", stderr); return ${reject};`);
}

/** Finds a number up to 1000 by bisection, then runs `after`. */
export function guesser(after = "", flush = "fflush(stdout);") {
  return inC(`
  char reply = 0;
  for (int low = 1, high = 1000; reply != '=';) {
    int middle = (low + high) / 2;
    printf("%d\\n", middle); ${flush}
    if (scanf(" %c", &reply) != 1) return 0;
    if (reply == '<') high = middle - 1; else low = middle + 1;
  }
  ${after}`);
}

/** A case for each input, numbered from 1. Each one's answer is its input. */
export function echoCases(folder: string, inputs: string[], extension = "ans") {
  return Object.fromEntries(
    inputs.flatMap((input, index) =>
      ["in", extension].map((kind) => [`${folder}/${index + 1}.${kind}`, `${input}\n`]),
    ),
  );
}

export function verdictsOf({ cases }) {
  return cases.map(({ verdict }) => verdict).join(" ");
}
