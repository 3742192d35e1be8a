import { describe, expect, it } from "vitest";
import { inFolder, load, outline, packaged } from "./packages.ts";
import { ECHO, echoCases, guesser, guessInteractor, OBEDIENT_TESTLIB, verdictsOf } from "./programs.ts";

const exported = (files) => ({ "problem.yaml": "title: 回声\npid: P7", ...inFolder("testdata", files) });
const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, ""]));

describe("a Hydro problem", () => {
  it.each([
    [empty("a10.in", "a10.out", "a2.IN", "a2.ANS", "sample.in", "sample.out"), ["1 sum 100: a2 a10"]],
    [empty("input1.txt", "output1.txt", "b.in2", "b.ou2"), ["1 sum 100: input1 b.in2"]],
    [
      empty(...["t1-1", "t1-2", "t2_1", "t3-1"].flatMap((stem) => [`${stem}.in`, `${stem}.out`])),
      ["1 min 33: 1/t1-1 1/t1-2", "2 min 33: 2/t2_1", "3 min 34: 3/t3-1"],
    ],
    [
      { ...empty("Input/a.in", "Output/a.out"), "config.ini": "1\r\na.in|a.out|1|40|65536\r\n" },
      ["1 sum 40: a"],
    ],
  ])("finds its cases (%#)", async (files, groups) => {
    expect(outline(await load(exported(files)))).toEqual(groups);
  });

  it.each([
    ["time: 500\nmemory: 64", 500, 64],
    ["time: 0.5S\nmemory: 1g", 500, 1024],
    ["time: 500m\nmemory: 2048KB", 500, 2],
    ["time:\nmemory:", 1000, 256],
  ])("reads the limits %j", async (config, timeMs, mebibytes) => {
    const { limits } = await load({ "config.yml": config, ...empty("1.in", "1.out") });
    expect(limits).toMatchObject({ timeMs, memoryBytes: mebibytes * 2 ** 20 });
  });

  it("scores subtasks by type and dependency, with a checker's fractions and percentages", async () => {
    const cases = (...numbers) =>
      JSON.stringify(numbers.map((n) => ({ input: `${n}.in`, output: `${n}.ans` })));
    const config = `checker_type: testlib\nchecker: { file: check.c, lang: c }\nsubtasks:
      - { score: 10, cases: ${cases(1, 2, 1)} }
      - { score: 20, type: max, cases: ${cases(2, 1)} }
      - { score: 40, type: sum, if: [2], cases: ${cases(3, 4)} }
      - { if: [1], cases: ${cases(1)} }`;
    const data = inFolder("testdata", { "config.yaml": config, "check.c": OBEDIENT_TESTLIB });
    const files = {
      ...exported({}),
      ...data,
      ...echoCases("testdata", ["0", "1", "7 points 0.5", "7 points 25"]),
    };
    const result = await packaged(files, { "main.c": ECHO }).json(["main.c", "-p", "./p"]);
    expect(verdictsOf(result)).toBe("AC WA SKIP WA AC PC PC SKIP");
    expect(result.groups.map(({ score, maxScore }) => `${score}/${maxScore}`)).toEqual([
      "0/10",
      "20/20",
      "15/40",
      "0/30",
    ]);
  });

  it("runs an interactor on cases with no answer", async () => {
    const config = "type: interactive\ninteractor: talk.c\ncases: [{ input: 1.in, output: /dev/null }]";
    const files = exported({ "config.yaml": config, "talk.c": guessInteractor(0, 1), "1.in": "8" });
    expect((await packaged(files, { "main.c": guesser() }).json(["main.c", "-p", "./p"])).verdict).toBe("AC");
  });

  it.each([
    ["judge_extra_files", Buffer.from([1, 2, 0, 3])],
    ["user_extra_files", "word\n".repeat(1 << 20)],
  ])("is refused if it would lack one of its %s", async (key, table) => {
    const files = exported({ "config.yaml": `${key}: [table]`, table, ...empty("1.in", "1.out") });
    await expect(load(files)).rejects.toThrow(/it names table, but .* must be text of at most 4 MiB/);
  });

  it.each([
    ["type: communication", "communication problems are not supported"],
    ["type: submit_answer", "submit_answer problems are not supported"],
    ["multi_pass: 2", "multi-pass problems are not supported"],
    ["time: soon", "config.yaml:1: time: expected a time"],
    ["cases: [{ input: ../../x.in, output: 1.out }]", "leads outside the package"],
    ["cases: [{ input: 9.in, output: 1.out }]", "it names 9.in, but there is no such file"],
  ])("refuses %j", async (config, message) => {
    await expect(load(exported({ "config.yaml": config, ...empty("1.in", "1.out") }))).rejects.toThrow(
      message,
    );
  });
});
