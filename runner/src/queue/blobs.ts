// Bytes travel through Redis under their own SHA-256, in chunks, so that no command holds up the others.
import { createHash } from "node:crypto";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { remember } from "../core/async.ts";
import type { Scope } from "../core/scope.ts";
import { formatSize, GiB, MiB } from "../core/units.ts";
import { cachedEntry, hold } from "../host/cache.ts";
import { type Data, readRange, sizeOf } from "../host/data.ts";
import { hashFile } from "../host/file-facts.ts";
import { hashData } from "../host/hash.ts";
import { KEYS } from "./keys.ts";
import type { Link } from "./link.ts";

const CHUNK_BYTES = MiB;
const FILE_NAME = "data";

/** Redis does not have it, or has it damaged. Only the client can mend that. */
export class MissingBlob extends Error {}

/** `<SHA-256>-<size>`. */
export function nameOfBlob(data: Data): string {
  return `${Buffer.isBuffer(data) ? hashData(data) : hashFile(data.path)}-${sizeOf(data)}`;
}

export function sizeOfBlob(name: string): number {
  return Number(name.split("-")[1]);
}

export function blobName(mostBytes: number = 4 * GiB): z.ZodString {
  return z
    .string()
    .regex(/^[0-9a-f]{64}-\d{1,15}$/, "expected the hash and size of some data")
    .refine((name) => sizeOfBlob(name) <= mostBytes, `larger than ${formatSize(mostBytes)}`);
}

function chunkKeys(name: string): string[] {
  return Array.from({ length: Math.ceil(sizeOfBlob(name) / CHUNK_BYTES) }, (_, index) =>
    KEYS.chunk(name, index),
  );
}

export class Blobs {
  private readonly downloads = new Map<string, Promise<string>>();

  constructor(private readonly link: Link) {}

  /** Sends only the chunks that Redis lacks, and renews the others. */
  async put(name: string, data: Data): Promise<void> {
    const { redis, timing } = this.link;
    for (const [index, key] of chunkKeys(name).entries()) {
      if (await redis.pexpire(key, timing.keepMs)) continue;
      await redis.set(key, readRange(data, index * CHUNK_BYTES, CHUNK_BYTES), "PX", timing.keepMs);
    }
  }

  async bytes(name: string): Promise<Buffer> {
    const chunks: Buffer[] = [];
    await this.download(name, (chunk) => chunks.push(chunk));
    return Buffer.concat(chunks);
  }

  /** The path of a blob in this machine's cache. It is fetched only if it is not there. */
  file(name: string, scope: Scope): Promise<string> {
    hold(`blob-${name}`, scope);
    return remember(this.downloads, name, () => this.cache(name).finally(() => this.downloads.delete(name)));
  }

  private async cache(name: string): Promise<string> {
    const { folder } = await cachedEntry(`blob-${name}`, (draft) => {
      writeFileSync(join(draft, FILE_NAME), "");
      return this.download(name, (chunk) => appendFileSync(join(draft, FILE_NAME), chunk));
    });
    return join(folder, FILE_NAME);
  }

  private async download(name: string, take: (chunk: Buffer) => void): Promise<void> {
    const { redis } = this.link;
    const [keys, hash] = [chunkKeys(name), createHash("sha256")];
    let size = 0;
    for (const key of keys) {
      // One byte more than a chunk may have, so that a longer one is noticed without being read.
      const chunk = await redis.getrangeBuffer(key, 0, CHUNK_BYTES);
      if (chunk.length === 0) throw new MissingBlob();
      hash.update(chunk);
      size += chunk.length;
      take(chunk);
    }
    if (`${hash.digest("hex")}-${size}` === name) return;
    // A damaged blob is deleted, or the client would take it for present and never send a good copy.
    if (keys.length > 0) await redis.del(keys);
    throw new MissingBlob();
  }
}
