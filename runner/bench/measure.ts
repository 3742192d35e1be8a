import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { PACKAGE_ROOT } from "../src/host/paths.ts";
import { temporaryFolder } from "../src/host/temporary.ts";

const GRADE = join(PACKAGE_ROOT, "runner/bin/grade.js");

export const SUM_CPP = `#include <bits/stdc++.h>
int main() { long long a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }
`;

/** A script for node --require. The last line of output is then the peak resident memory in KiB. */
export const PEAK_MEMORY = 'process.on("exit", () => console.log(process.resourceUsage().maxRSS));';

/** A folder to time commands in. */
export class Desk {
  readonly root = mkdtempSync(join(temporaryFolder(), "desk-"));
  private cache = join(temporaryFolder(), "cache");

  /** In place of the one that all of a run's desks share. */
  withOwnCache(): this {
    this.cache = join(this.root, ".cache");
    return this;
  }

  write(files: Readonly<Record<string, string>>): this {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, name)), { recursive: true });
      writeFileSync(join(this.root, name), text);
    }
    return this;
  }

  /** a+b cases, named by `names` from their number. */
  writeSums(count: number, names: (number: number) => readonly [input: string, answer: string]): this {
    for (let number = 1; number <= count; number++) {
      const [input, answer] = names(number);
      this.write({ [input]: `${number} 7\n`, [answer]: `${number + 7}\n` });
    }
    return this;
  }

  /** Runs a bash script in which `grade` is the built command. A failure ends the benchmark. */
  async run(script: string): Promise<string> {
    const preamble = `set -e; grade() { '${process.execPath}' '${GRADE}' "$@"; }\n`;
    const env = { GRADE_CACHE_DIR: this.cache, XDG_STATE_HOME: temporaryFolder() };
    return (await execa("bash", ["-c", preamble + script], { cwd: this.root, env, stdin: "ignore" })).stdout;
  }

  /** Each script's median milliseconds. They take turns, so that a busy moment falls on all of them alike. */
  async time(scripts: readonly string[], rounds: number, clock: "wall" | "cpu" = "wall"): Promise<number[]> {
    const samples = scripts.map((): number[] => []);
    for (let round = 0; round <= rounds; round++) {
      for (const [index, script] of scripts.entries()) {
        const time = await (clock === "cpu" ? this.cpuMs(script) : this.wallMs(script));
        // The first round only warms caches.
        if (round > 0) samples[index].push(time);
      }
    }
    return samples.map((times) => times.sort((a, b) => a - b)[times.length >> 1]);
  }

  private async wallMs(script: string): Promise<number> {
    const micros = await this.run(
      `start=\${EPOCHREALTIME/[.,]}; { ${script}; } >/dev/null; echo $((\${EPOCHREALTIME/[.,]} - start))`,
    );
    return Number(micros) / 1000;
  }

  /** Of the shell and every process that it waited for, the kernel's share included. */
  private async cpuMs(script: string): Promise<number> {
    const printed = await this.run(`{ ${script}; } >/dev/null; LC_ALL=C; times`);
    const spans = [...printed.matchAll(/(\d+)m([\d.]+)s/g)];
    return spans.reduce(
      (sum, [, minutes, seconds]) => sum + 1000 * (60 * Number(minutes) + Number(seconds)),
      0,
    );
  }
}

export interface Target {
  readonly name: string;
  readonly figure: number;
  readonly unit: string;
  readonly details: string;
  /** A `least` is to be reached, a `most` not to be passed. */
  readonly bound: "least" | "most";
  readonly must: number;
  readonly aim?: number;
}

/** Prints a figure beside its target. A missed `must` fails the run. */
export function report({ name, figure, unit, details, bound, must, aim }: Target): void {
  const meets = (target: number): boolean => (bound === "least" ? figure >= target : figure <= target);
  const verdict = (label: string, target: number): string =>
    `${label} ${target}: ${meets(target) ? "met" : "MISSED"}`;
  const verdicts = [verdict("must", must), ...(aim === undefined ? [] : [verdict("aim", aim)])];
  console.log(`${name}: ${figure.toFixed(2)} ${unit} (${verdicts.join(", ")})\n  ${details}`);
  if (!meets(must)) process.exitCode = 1;
}

export function ms(time: number): string {
  return `${time.toFixed(0)} ms`;
}
