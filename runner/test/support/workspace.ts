import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url)).replace(/\/$/, "");
export const GRADE = join(ROOT, "runner/bin/grade.js");

type Files = Record<string, string | Buffer>;

/** A new folder to run the built command in. */
export class Workspace {
  readonly root = mkdtempSync(join(process.env.GRADE_TEST_ROOT, "w"));

  constructor(files: Files = {}) {
    this.write(files);
  }

  path(name: string) {
    return isAbsolute(name) ? name : join(this.root, name);
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
    return this;
  }

  /** Starts a cache of its own in `cache`, with the supervisors that other tests have built, at a second each. */
  withCache() {
    const shared = join(process.env.GRADE_CACHE_DIR, "entries");
    for (const key of existsSync(shared) ? readdirSync(shared) : [])
      if (key.startsWith("supervisor-"))
        cpSync(join(shared, key), this.path(`cache/entries/${key}`), { recursive: true });
    return this;
  }

  read(name: string) {
    return readFileSync(this.path(name), "utf8");
  }

  has(name: string) {
    return existsSync(this.path(name));
  }

  /** Runs `grade`. It resolves whatever the exit code; `options` are execa's. */
  grade(args: string[], options = {}) {
    return execa(process.execPath, [GRADE, ...args], {
      cwd: this.root,
      reject: false,
      input: "",
      ...options,
    });
  }

  /** Runs a bash script in which `grade` is the built command. */
  shell(script: string, options = {}) {
    const preamble = `grade() { '${process.execPath}' '${GRADE}' "$@"; }\n`;
    return execa("bash", ["-c", preamble + script], { cwd: this.root, reject: false, input: "", ...options });
  }

  /** The objects that `grade … --json` prints, each with the exit code and stderr added. */
  async jsonLines(args: string[], options = {}) {
    const { stdout, stderr, exitCode } = await this.grade(
      args.toSpliced(args.includes("--") ? args.indexOf("--") : args.length, 0, "--json"),
      options,
    );
    if (!stdout) throw new Error(`grade ${args.join(" ")} printed nothing and exited ${exitCode}: ${stderr}`);
    return stdout.split("\n").map((line) => ({ ...JSON.parse(line), exitCode, stderr }));
  }

  async json(args: string[], options = {}) {
    return (await this.jsonLines(args, options))[0];
  }
}

/** The files of a plain a+b problem in `folder`. */
export function sumCases(count = 1, folder = "sum"): Files {
  const pairs = Array.from({ length: count }, (_, index) => [
    [`${folder}/${index + 1}.in`, `${index + 1} 2\n`],
    [`${folder}/${index + 1}.out`, `${index + 3}\n`],
  ]);
  return Object.fromEntries(pairs.flat());
}

/** C that reads a and b, runs `body`, and prints their sum. It compiles in a few hundredths of a second. */
export function sumInC(body = "", before = "") {
  const headers = ["stdio", "stdlib", "string", "time", "unistd"].map((name) => `#include <${name}.h>\n`);
  return `#define _GNU_SOURCE\n${headers.join("")}${before}\nint main(void) { int a, b; if (scanf("%d %d", &a, &b) != 2) return 9;\n${body}\nprintf("%d\\n", a + b); return 0; }\n`;
}

/** A statement for `sumInC` that uses this much CPU time, however fast or busy the machine is. */
export function burn(ms: number) {
  return `while (clock() < ${ms} * (CLOCKS_PER_SEC / 1000)) for (volatile int i = 0; i < 20000; i++) {}`;
}
