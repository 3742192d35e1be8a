import { readdirSync } from "node:fs";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { freePort, said, startRedis } from "../../bench/redis-server.ts";
import { sumCases, sumInC, Workspace } from "../support/workspace.ts";

export const QUICKLY = { GRADE_QUEUE_LOCK: "1500ms" };
export const IMPATIENT = { GRADE_QUEUE_WAIT: "500ms" };
/** Holds its worker for a while, without using a core. */
export const SLOW = sumInC("usleep(400000);");

/** A Redis and its workers, all ended with the test. No two processes share a workspace. */
export class Cluster {
  readonly home = new Workspace();
  /** For looking into Redis. */
  redis: Redis;
  url: string;
  stopRedis: () => Promise<void>;
  private port: number;

  constructor(private readonly settings: string[]) {}

  static async start(settings: string[] = []) {
    const cluster = new Cluster(settings);
    cluster.port = await freePort();
    cluster.url = `redis://127.0.0.1:${cluster.port}`;
    await cluster.startRedis();
    cluster.redis = new Redis(cluster.url, {
      lazyConnect: true,
      retryStrategy: () => 50,
      maxRetriesPerRequest: null,
    });
    cluster.redis.on("error", () => undefined);
    onTestFinished(() => {
      cluster.redis.disconnect();
      return cluster.stopRedis();
    });
    return cluster;
  }

  async startRedis() {
    this.stopRedis = await startRedis(this.home.root, this.port, this.settings);
  }

  async worker(name: string, { languages = ["c"], env = {}, home = new Workspace(), url = this.url } = {}) {
    const offer = languages.flatMap((id) => ["--lang", id]);
    const process = home.grade(["worker", "--queue", url, "--name", name, "--jobs", "1", ...offer], {
      env: { ...QUICKLY, ...env },
      all: true,
    });
    onTestFinished(async () => {
      process.kill("SIGKILL");
      await process;
    });
    await said(process, "is ready");
    return { process };
  }

  /** The results of `grade … --queue`. */
  judge(workspace: Workspace, args: string[], env = {}) {
    return workspace.jsonLines([...args, "--queue", this.url], { env: { ...QUICKLY, ...env } });
  }

  /** The process of `grade … --queue`. */
  client(workspace: Workspace, args: string[], env = {}) {
    return workspace.grade([...args, "--queue", this.url], { env: { ...QUICKLY, ...env } });
  }

  async count(pattern: string) {
    return (await this.redis.keys(pattern)).length;
  }

  outcomes() {
    return this.count("grade:outcome:*");
  }

  /** How many jobs workers hold. */
  held() {
    return this.count("grade:queue:*:lock");
  }
}

/** A workspace with the problem sum, and a student for each source. No two of their jobs are the same. */
export function classOf(sources: string[], cases = 1) {
  const files = sources.map((text, index) => [`class/s${index}/sum-${index}.c`, text]);
  return new Workspace({ ...sumCases(cases, "problems/sum"), ...Object.fromEntries(files) });
}

/** A result without what may differ between two runs. */
export function essence({ worker, timeMs, memoryKiB, toolchain, stderr, cases, ...rest }) {
  return { ...rest, cases: cases.map(({ timeMs, wallMs, memoryKiB, ...rest }) => rest) };
}

export function verdicts(results) {
  return results.map(({ verdict }) => verdict).join(" ");
}

export function storedResults(workspace: Workspace) {
  const names = workspace.has("results") ? readdirSync(workspace.path("results"), { recursive: true }) : [];
  return names.filter((name) => /-\w{10}\.meta$/.test(String(name))).length;
}
