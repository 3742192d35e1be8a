import { describe, expect, it } from "vitest";
import { BROKEN, HALF_RIGHT, RIGHT, WRONG } from "../classes/support.ts";
import { PATIENTLY } from "../support/processes.ts";
import { lacks } from "../support/tools.ts";
import { sumInC } from "../support/workspace.ts";
import { Cluster, classOf, essence, SLOW, storedResults, verdicts } from "./cluster.ts";

describe.skipIf(lacks("redis-server"))("recovery", () => {
  it("judges 200 submissions as a local run does, though one of two workers is killed", async () => {
    const cluster = await Cluster.start();
    const [doomed] = await Promise.all([cluster.worker("doomed"), cluster.worker("survivor")]);
    const kinds = [RIGHT, HALF_RIGHT, WRONG, BROKEN, sumInC("if (a == 3) return 1;")];
    const workspace = classOf(
      Array.from({ length: 200 }, (_, index) => kinds[index % kinds.length]),
      3,
    );
    const local = await workspace.jsonLines(["class"]);
    const run = cluster.judge(workspace, ["class"]);
    await expect.poll(() => cluster.outcomes(), PATIENTLY).toBeGreaterThan(60);
    doomed.process.kill("SIGKILL");
    const queued = await run;
    expect(queued).toHaveLength(200);
    expect(queued.map(essence)).toEqual(local.map(essence));
    expect(new Set(queued.map(({ worker }) => worker))).toEqual(new Set(["doomed", "survivor"]));
  });

  it("ends a job as JE once three workers have died holding it", async () => {
    const cluster = await Cluster.start();
    const env = { GRADE_QUEUE_LOCK: "600ms" };
    const run = cluster.judge(classOf([sumInC("sleep(100);")]), ["class", "--time-limit", "100s"], env);
    for (const name of ["first", "second", "third"]) {
      const { process } = await cluster.worker(name, { env });
      await expect.poll(() => cluster.held(), PATIENTLY).toBe(1);
      process.kill("SIGKILL");
      await expect.poll(() => cluster.held(), PATIENTLY).toBe(0);
    }
    await cluster.worker("fourth", { env });
    expect(await run).toMatchObject([
      { verdict: "JE", exitCode: 3, message: expect.stringContaining("3 times") },
    ]);
  });

  it("has a worker finish what it holds on SIGTERM, and take no more", async () => {
    const cluster = await Cluster.start();
    const { process } = await cluster.worker("leaving");
    const run = cluster.judge(classOf(Array(6).fill(SLOW)), ["class"]);
    await expect.poll(() => cluster.held(), PATIENTLY).toBe(2);
    process.kill("SIGTERM");
    expect((await process).exitCode).toBe(0);
    expect([await cluster.held(), await cluster.count("grade:workers")]).toEqual([0, 0]);
    expect(await cluster.outcomes()).toBeGreaterThanOrEqual(2);
    await cluster.worker("next");
    const results = await run;
    expect(verdicts(results)).toBe("AC AC AC AC AC AC");
    expect(results.map(({ worker }) => worker)).toContain("next");
  });

  it("keeps the results that come after a client is killed, and lets every key expire", async () => {
    const cluster = await Cluster.start();
    const { process } = await cluster.worker("first");
    const workspace = classOf([SLOW, SLOW, SLOW]);
    const client = cluster.client(workspace, ["class"]);
    await expect.poll(() => cluster.held(), PATIENTLY).toBe(2);
    client.kill("SIGKILL");
    await expect.poll(() => cluster.outcomes(), PATIENTLY).toBe(3);
    process.kill();
    await process;
    const keys = await cluster.redis.keys("*");
    const lives = await Promise.all(keys.map((key) => cluster.redis.pttl(key)));
    expect(keys.filter((_, index) => lives[index] === -1)).toEqual([]);
    expect(keys.join()).toMatch(/grade:queue:\w+:events/);

    await cluster.worker("second");
    const results = await cluster.judge(workspace, ["class"]);
    expect(results.map(({ verdict, worker }) => `${verdict} ${worker}`)).toEqual(Array(3).fill("AC first"));
  });

  it("leaves nothing of a killed client's jobs but the notice of a running worker", async () => {
    const cluster = await Cluster.start();
    const env = { GRADE_QUEUE_KEEP: "1s" };
    await cluster.worker("w", { env });
    const client = cluster.client(classOf([SLOW, SLOW, SLOW]), ["class"], env);
    await expect.poll(() => cluster.held(), PATIENTLY).toBe(2);
    client.kill("SIGKILL");
    await expect.poll(() => cluster.redis.keys("*"), PATIENTLY).toEqual(["grade:workers"]);
  });

  it("rides out a restart in which Redis forgets everything, and resumes after a longer absence", async () => {
    const cluster = await Cluster.start();
    await cluster.worker("w");
    const workspace = classOf([RIGHT, WRONG, SLOW, SLOW, SLOW]);
    const interrupted = cluster.client(workspace, ["class"], { GRADE_QUEUE_WAIT: "1s" });
    await expect.poll(() => storedResults(workspace), PATIENTLY).toBeGreaterThan(0);
    await cluster.stopRedis();
    expect(await interrupted).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/has not answered for 1 s; .* to resume$/),
    });

    const stored = storedResults(workspace);
    await cluster.startRedis();
    const run = cluster.judge(workspace, ["class"]);
    await expect.poll(() => cluster.held(), PATIENTLY).toBeGreaterThan(0);
    await cluster.stopRedis();
    await cluster.startRedis();
    const results = await run;
    expect(verdicts(results)).toBe("AC WA AC AC AC");
    expect(results[0].stderr).toContain(`reused ${stored} stored`);
  });
});
