// `npm run mutants [problem...]`: judges small changes to a correct solution, and fails unless the ones that
// the data accepts are exactly those that equivalent.yaml explains. Run it from the root of the checkout.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { execa } from "execa";
import { parse } from "yaml";
import { z } from "zod";
import { type Mutant, mutantsOf } from "./mutate.ts";

const Target = z.strictObject({
  solution: z.string(),
  equivalent: z.array(z.strictObject({ reason: z.string().min(1), mutants: z.array(z.string()) })),
});
const Result = z.object({ submission: z.string(), verdict: z.string() });

/** Makes an index outside a `std::array` a crash, so that no verdict rests on undefined behaviour. */
const BOUNDS_CHECKS = "#define _GLIBCXX_ASSERTIONS\n";

/** The verdict of each source, in order. */
async function judge(problem: string, sources: readonly string[]): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), "grade-mutants-"));
  try {
    const files = sources.map((_, i) => `${i}.cpp`);
    await Promise.all(files.map((file, i) => writeFile(join(folder, file), BOUNDS_CHECKS + sources[i])));
    const command = [
      join(process.cwd(), "runner/bin/grade.js"),
      ...files,
      "-p",
      problem,
      "--json",
      "--fail-fast",
    ];
    // With the folder as workspace and cache, hundreds of results and builds go away with it.
    const env = { GRADE_CACHE_DIR: join(folder, "cache") };
    const run = await execa(process.execPath, command, { cwd: folder, env, reject: false, lines: true });
    if (run.exitCode !== 0 && run.exitCode !== 1) throw new Error(`grade failed: ${run.stderr.join("\n")}`);
    const results = run.stdout.map((line) => Result.parse(JSON.parse(line)));
    return files.map((file) => {
      const result = results.find(({ submission }) => basename(submission) === file);
      if (!result) throw new Error(`grade gave no result for ${file}: ${run.stderr.join("\n")}`);
      return result.verdict;
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Prints the counts and every surprise, and returns whether there was none. */
async function check(problem: string, { solution, equivalent }: z.infer<typeof Target>): Promise<boolean> {
  const original = await readFile(solution, "utf8");
  const mutants = mutantsOf(original);
  console.log(`${problem}: judging ${mutants.length} mutants of ${solution}`);
  const [originalVerdict, ...verdicts] = await judge(problem, [
    original,
    ...mutants.map(({ source }) => source),
  ]);
  if (originalVerdict !== "AC") throw new Error(`${solution} itself gets ${originalVerdict}`);

  const withVerdict = (wanted: string): Mutant[] => mutants.filter((_, i) => verdicts[i] === wanted);
  const counts = [...new Set(verdicts)].sort().map((verdict) => `${withVerdict(verdict).length} ${verdict}`);
  console.log(`  ${counts.join(", ")}`);

  const survivors = withVerdict("AC").map(({ name }) => name);
  const listed = equivalent.flatMap((entry) => entry.mutants);
  const surprises = [
    ...survivors.filter((name) => !listed.includes(name)).map((name) => `survives unexplained: ${name}`),
    ...listed.filter((name) => !survivors.includes(name)).map((name) => `listed, but no survivor: ${name}`),
  ];
  for (const surprise of surprises) console.log(`  ${surprise}`);
  return surprises.length === 0;
}

const targets = z
  .record(z.string(), Target)
  .parse(parse(await readFile("runner/mutants/equivalent.yaml", "utf8")));
const chosen = process.argv.slice(2);
for (const problem of chosen.length > 0 ? chosen : Object.keys(targets)) {
  if (!Object.hasOwn(targets, problem)) throw new Error(`equivalent.yaml has no problem ${problem}`);
  if (!(await check(problem, targets[problem]))) process.exitCode = 1;
}
