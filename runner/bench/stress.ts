import { join } from "node:path";
import { PACKAGE_ROOT } from "../src/host/paths.ts";
import { Desk, report, SUM_CPP } from "./measure.ts";

const LOOP_RUNS = 400;
const GRADE_RUNS = 6000;

const SUM_GENERATOR = `#include <bits/stdc++.h>
int main(int, char **argv) { std::mt19937 random(atoi(argv[1])); std::cout << random() % 99 << " " << random() % 99 << "\\n"; }
`;

// Neighbouring columns use different colours, and a column alternates, so no board starts with a run.
const MAYAN_GENERATOR = `#include <bits/stdc++.h>
int main(int, char **argv) {
  std::mt19937 random(atoi(argv[1]));
  std::cout << random() % 3 + 1 << "\\n";
  for (int x = 0; x < 5; x++, std::cout << "0\\n")
    for (int y = random() % 3; y >= 0; y--) std::cout << (x + y % 2) % 3 + 1 + x % 2 * 3 << " ";
}
`;

/** Whole commands are timed, start-up included. The loop is the one that contestants write. */
async function timeAgainstLoop(desk: Desk, command: string): Promise<{ figure: number; details: string }> {
  await desk.run("for name in gen fast brute; do g++ -O2 $name.cpp -o $name; done");
  const loop = `for ((i = 1; i <= ${LOOP_RUNS}; i++)); do ./gen $i > in; ./fast < in > out; ./brute < in > ans; diff out ans; done`;
  const [gradeMs, loopMs] = await desk.time([`${command} --seed 1 --runs ${GRADE_RUNS}`, loop], 3);
  const [ours, theirs] = [(1000 * GRADE_RUNS) / gradeMs, (1000 * LOOP_RUNS) / loopMs];
  return {
    figure: ours / theirs,
    details: `grade ${ours.toFixed(0)} inputs a second, shell loop ${theirs.toFixed(0)}`,
  };
}

export async function ownPrograms(): Promise<void> {
  const desk = new Desk().write({
    "gen.cpp": SUM_GENERATOR,
    "fast.cpp": SUM_CPP,
    "brute.cpp": SUM_CPP.replace("a + b", "b + a"),
  });
  const rates = await timeAgainstLoop(desk, "grade stress fast.cpp --against brute.cpp --generator gen.cpp");
  report({
    name: "stress, own generator and brute force",
    ...rates,
    unit: "times the loop",
    bound: "least",
    must: 5,
    aim: 8,
  });
}

export async function mayan(): Promise<void> {
  const desk = new Desk().write({ "gen.cpp": MAYAN_GENERATOR });
  await desk.run(
    `for name in fast brute; do cp '${join(PACKAGE_ROOT, "submissions/foo.cpp")}' $name.cpp; done`,
  );
  const rates = await timeAgainstLoop(desk, "grade stress fast.cpp -p mayan");
  report({ name: "stress, Mayan", ...rates, unit: "times the loop", bound: "least", must: 8 });
}
