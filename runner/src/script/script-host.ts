import { InvalidInput } from "../api/input-reader.ts";
import { remember } from "../core/async.ts";
import { ProblemError } from "../core/errors.ts";
import { JURY_LIMITS, wallLimitMs } from "../core/limits.ts";
import { printable } from "../core/text.ts";
import { parseDuration } from "../core/units.ts";
import { displayPath } from "../host/paths.ts";
import { type Bundle, bundle } from "./bundle.ts";
import type { CallArguments, CallName, CallResult } from "./calls.ts";
import { type Thread, takeThread } from "./thread.ts";

/** Runs problems' own TypeScript, which is trusted like a settings file, in worker threads under a timeout. */
export class ScriptHost {
  private readonly bundles = new Map<string, Promise<Bundle>>();
  private readonly threads = new Set<Thread>();
  private readonly idle: Thread[] = [];
  private readonly waiting: ((thread: Thread) => void)[] = [];
  private readonly timeoutMs = parseDuration(process.env.GRADE_SCRIPT_TIME ?? "") ?? wallLimitMs(JURY_LIMITS);

  constructor(private readonly width: number) {}

  bundle(source: string): Promise<Bundle> {
    return remember(this.bundles, source, () => bundle(source));
  }

  /** Throws `InvalidInput` if the script does, and `ProblemError` for any other trouble of the script's. */
  async call<N extends CallName>(source: string, name: N, ...args: CallArguments<N>): Promise<CallResult<N>> {
    const { path } = await this.bundle(source);
    const thread = await this.acquire();
    const reply = await thread.call({ bundle: path, name, args }, this.timeoutMs);
    this.release(thread);
    if ("value" in reply) return reply.value as CallResult<N>;
    if ("invalidInput" in reply) throw new InvalidInput(printable(reply.invalidInput));
    throw new ProblemError(`${displayPath(source)} failed in ${name}: ${printable(reply.crash)}`);
  }

  close(): void {
    this.waiting.length = 0;
    for (const thread of this.threads) thread.end("the grader is closing");
  }

  private acquire(): Thread | Promise<Thread> {
    const thread = this.idle.pop();
    if (thread) return thread.isAlive ? thread : this.replace(thread);
    return this.threads.size < this.width
      ? this.start()
      : new Promise((resolve) => this.waiting.push(resolve));
  }

  private release(thread: Thread): void {
    const next = this.waiting.shift();
    if (next) next(thread.isAlive ? thread : this.replace(thread));
    else this.idle.push(thread);
  }

  private replace(dead: Thread): Thread {
    this.threads.delete(dead);
    return this.start();
  }

  private start(): Thread {
    const thread = takeThread();
    this.threads.add(thread);
    return thread;
  }
}
