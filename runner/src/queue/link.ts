// The connection to Redis. A failure to connect is an error at once; a connection that is lost later is
// restored.
import type { Redis } from "ioredis";
import { causeOf, errorCode, JudgeError, UsageError } from "../core/errors.ts";
import { formatDuration } from "../core/units.ts";
import type { Address } from "./address.ts";
import { readTiming, type Timing } from "./timing.ts";

const CONNECT_MS = 10_000;
const NETWORK_CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was cut",
  ENOTFOUND: "no host has that name",
};

/** The rules that a client and a worker need. */
const ACL = "~grade:* &grade:* +@all -@dangerous +info";

/** The error for a Redis that answers, and will not do what the URL's user or database needs. */
export function refusalIn(label: string, error: unknown): Error | undefined {
  const cause = causeOf(error);
  if (/NOPERM|ACL failure|user executing the script can't/.test(cause))
    return new JudgeError(
      `Redis at ${label} denies this user something (${cause}); give the user the ACL rules ${ACL}`,
    );
  if (/DB index/.test(cause))
    return new UsageError(
      `Redis at ${label} has no database of that number; end the URL with a lower one, such as /0`,
    );
  return undefined;
}

function describeFailure({ label }: Address, error: unknown): Error {
  const refusal = refusalIn(label, error);
  if (refusal) return refusal;
  const cause = NETWORK_CAUSES[errorCode(error) ?? ""] ?? causeOf(error);
  if (/^(WRONGPASS|NOAUTH)/.test(cause))
    return new UsageError(
      `Redis at ${label} ${cause.startsWith("NOAUTH") ? "needs a password" : "refused the password"}; give the right one in the URL or in GRADE_QUEUE_PASSWORD`,
    );
  const mend = /certificate/i.test(cause)
    ? "to trust a certificate, set NODE_EXTRA_CA_CERTS to its file"
    : "check that it runs, and whether it needs redis:// or rediss://";
  return new JudgeError(`cannot reach Redis at ${label}: ${cause}; ${mend}`);
}

/** A Redis that evicts keys would drop jobs and locks without a word. */
function requireNoEviction({ label }: Address, info: string): void {
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? "noeviction";
  if (policy !== "noeviction")
    throw new JudgeError(`Redis at ${label} may evict keys (${policy}); set maxmemory-policy to noeviction`);
}

export class Link {
  private readonly connections: Redis[];
  private readonly timers: NodeJS.Timeout[] = [];

  private constructor(
    readonly redis: Redis,
    readonly label: string,
    readonly timing: Timing,
  ) {
    this.connections = [redis];
  }

  static async open(address: Address): Promise<Link> {
    const timing = readTiming();
    const { Redis } = await import("ioredis");
    const redis = new Redis({
      ...address.options,
      // A server that does not know the RESP3 handshake would quote it in an error, password and all.
      protocol: 2,
      // Commands wait out a lost connection, as BullMQ's workers require. `onSilence` bounds the wait.
      maxRetriesPerRequest: null,
      retryStrategy: () => timing.tickMs,
      keepAlive: timing.lockMs,
      disconnectTimeout: 0,
    });
    const link = new Link(redis, address.label, timing);
    try {
      const info = await new Promise<string>((resolve, reject) => {
        const ms = Math.min(CONNECT_MS, timing.waitMs);
        link.timers.push(setTimeout(reject, ms, new Error(`no answer in ${formatDuration(ms)}`)));
        redis.on("error", reject).info("memory").then(resolve, reject);
      }).catch((error: unknown) => {
        throw describeFailure(address, error);
      });
      requireNoEviction(address, info);
      return link;
    } catch (error) {
      link.close();
      throw error;
    }
  }

  /**
   * Messages are lost while Redis is away, so they may only speed up what the periodic checks would find
   * anyway.
   */
  async listen(channel: string, listener: (message: string) => void): Promise<void> {
    const subscriber = this.redis.duplicate();
    this.connections.push(subscriber);
    subscriber.on("error", () => undefined).on("message", (_, message) => listener(message));
    await subscriber.subscribe(channel);
  }

  /** Calls `listener` whenever Redis has said nothing for the waiting time. */
  onSilence(listener: (error: JudgeError) => void): void {
    const { tickMs, waitMs } = this.timing;
    // Counted in ticks, so that time which this process spent busy is not held against Redis.
    let [silentTicks, heardBytes] = [0, 0];
    const check = (): void => {
      const bytes = this.redis.status === "ready" ? this.redis.stream.bytesRead : heardBytes;
      silentTicks = bytes === heardBytes ? silentTicks + 1 : 0;
      heardBytes = bytes;
      if (silentTicks * tickMs < waitMs) return;
      silentTicks = 0;
      listener(new JudgeError(`Redis at ${this.label} has not answered for ${formatDuration(waitMs)}`));
    };
    this.timers.push(setInterval(check, tickMs));
  }

  close(): void {
    for (const timer of this.timers) clearTimeout(timer);
    for (const connection of this.connections) connection.disconnect();
  }
}
