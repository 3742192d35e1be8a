// BullMQ gives most of its keys no expiry, so clients and workers set one after any step that may have made a
// key.
import type { QueueBase } from "bullmq";
import type { Link } from "./link.ts";

/**
 * BullMQ's timer keys, which must expire on its own schedule: while stalled-check exists, dead workers' jobs
 * are not found.
 */
const TIMERS = ["stalled-check", "limiter"];

const EXPIRE = `
local prefix, keep, tick, job = unpack(ARGV)
for _, key in ipairs(KEYS) do redis.call("PEXPIRE", key, keep) end
if job then return redis.call("PEXPIRE", prefix .. job, keep) end
-- However many processes serve a queue, one a tick walks its jobs.
if not redis.call("SET", prefix .. "walked", "", "NX", "PX", tick) then return end
for _, list in ipairs({ "wait", "active" }) do
  for _, id in ipairs(redis.call("LRANGE", prefix .. list, 0, -1)) do redis.call("PEXPIRE", prefix .. id, keep) end
end`;

/** Renews the lifetime of a queue's own keys, and of one job or else of all. */
export async function renewQueue(
  { redis, timing }: Link,
  queue: Pick<QueueBase, "keys" | "toKey">,
  jobId?: string,
): Promise<void> {
  const keys = Object.entries(queue.keys).flatMap(([role, key]) => (TIMERS.includes(role) ? [] : key));
  const job = jobId === undefined ? [] : [jobId];
  await redis.eval(EXPIRE, keys.length, ...keys, queue.toKey(""), timing.keepMs, timing.tickMs, ...job);
}
