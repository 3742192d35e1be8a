// The client's side of the queues: it adds a job, and waits for the one outcome that the job will have.

import type { Queue } from "bullmq";
import { remember } from "../core/async.ts";
import { jsonIn } from "../core/text.ts";
import { renewQueue } from "./expiry.ts";
import type { Fleet } from "./fleet.ts";
import { type JobData, TRIES } from "./job-schema.ts";
import { CHANNELS, KEYS, queueName } from "./keys.ts";
import type { Link } from "./link.ts";
import { MAX_OUTCOME_BYTES, type Outcome, outcomeSchema } from "./outcome-schema.ts";
import { DEMANDS, type Demand } from "./registry.ts";
import { Malformed, validated } from "./wire.ts";

export interface Order {
  /** The same for the same work, so that BullMQ never holds it twice. */
  readonly id: string;
  readonly demand: Demand;
  readonly data: JobData;
}

interface JobWaiter {
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

interface Lane {
  readonly demand: Demand;
  readonly queue: Queue<JobData>;
  /** By job id. */
  readonly waiters: Map<string, JobWaiter>;
}

/** A collected outcome is kept just long enough for the client to store it. */
const COLLECTED_MS = 60_000;

export class Dispatcher {
  private readonly lanes = new Map<string, Lane>();

  private constructor(
    private readonly link: Link,
    private readonly fleet: Fleet,
    private readonly QueueClass: typeof Queue,
  ) {}

  static async open(link: Link, fleet: Fleet): Promise<Dispatcher> {
    const dispatcher = new Dispatcher(link, fleet, (await import("bullmq")).Queue);
    await link.listen(CHANNELS.finished, (id) => {
      for (const { waiters } of dispatcher.lanes.values()) dispatcher.collect(id, waiters.get(id));
    });
    return dispatcher;
  }

  async storedOutcome(id: string): Promise<Outcome | undefined> {
    const text = await this.link.redis.getrange(KEYS.outcome(id), 0, MAX_OUTCOME_BYTES);
    try {
      return text ? validated(outcomeSchema, jsonIn(text)) : undefined;
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      return { kind: "failed", message: `a worker's answer was refused: ${error.message}` };
    }
  }

  /** Drops any earlier outcome of the job, and has it judged. */
  async send({ id, demand, data }: Order): Promise<Outcome> {
    const { redis, timing } = this.link;
    const isNew = !this.lanes.has(queueName(demand));
    const lane = remember(this.lanes, queueName(demand), () => this.openLane(demand));
    if (isNew) await this.announce(lane);
    await redis.del(KEYS.outcome(id));
    await lane.queue.add("judge", data, { jobId: id });
    try {
      const outcome = await new Promise<Outcome>((resolve, reject) => {
        lane.waiters.set(id, { resolve, reject });
        renewQueue(this.link, lane.queue, id).catch(reject);
        // A quick worker may have finished already.
        this.collect(id, lane.waiters.get(id));
      });
      await redis.pexpire(KEYS.outcome(id), Math.min(COLLECTED_MS, timing.keepMs));
      return outcome;
    } finally {
      lane.waiters.delete(id);
    }
  }

  /**
   * Finds the jobs whose notice of finishing was missed, that Redis has lost, or that no worker is left to
   * take.
   */
  async review(): Promise<void> {
    for (const lane of this.lanes.values()) {
      await Promise.all([this.announce(lane), renewQueue(this.link, lane.queue)]);
      const shortage = this.fleet.shortage(lane.demand);
      const check = async ([id, waiter]: [string, JobWaiter]): Promise<void> => {
        // A worker stores the outcome before BullMQ removes the job.
        if (!(await this.link.redis.exists(lane.queue.toKey(id)))) this.collect(id, waiter, { kind: "lost" });
        else if (shortage) waiter.reject(shortage);
      };
      await Promise.all([...lane.waiters].map(check));
    }
  }

  private collect(id: string, waiter: JobWaiter | undefined, otherwise?: Outcome): void {
    if (!waiter) return;
    this.storedOutcome(id).then((outcome = otherwise) => outcome && waiter.resolve(outcome), waiter.reject);
  }

  private openLane(demand: Demand): Lane {
    const queue = new this.QueueClass<JobData>(queueName(demand), {
      connection: this.link.redis,
      prefix: KEYS.queues,
      // Nobody reads the events.
      streams: { events: { maxLen: 1 } },
      defaultJobOptions: { attempts: TRIES, removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 },
    });
    // Connection errors are handled by `Link`.
    queue.on("error", () => undefined);
    return { demand, queue, waiters: new Map() };
  }

  private async announce({ demand }: Lane): Promise<void> {
    const { redis, timing } = this.link;
    if (await DEMANDS.post(this.link, demand, timing.keepMs)) await redis.publish(CHANNELS.demanded, "");
  }
}
