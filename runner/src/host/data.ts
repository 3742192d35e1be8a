import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { KiB } from "../core/units.ts";

export interface FileData {
  readonly path: string;
}

/** Bytes of any size: held in memory when small, left on disk when large. */
export type Data = Buffer | FileData;

export const SMALL_DATA_BYTES: number = 64 * KiB;
const CHUNK_BYTES = 256 * KiB;
export const NO_DATA: Buffer = Buffer.alloc(0);

const landing = Buffer.allocUnsafe(SMALL_DATA_BYTES + 1);

/** A file's bytes if it is small, else a reference to it. */
export function loadData(path: string): Data {
  const bytes = readRange({ path }, 0, landing.length, landing);
  return bytes.length > SMALL_DATA_BYTES ? { path } : Buffer.from(bytes);
}

export function sizeOf(data: Data): number {
  return Buffer.isBuffer(data) ? data.length : statSync(data.path).size;
}

export function readAll(data: Data): Buffer {
  return Buffer.isBuffer(data) ? data : readFileSync(data.path);
}

/** Up to `length` bytes from `start`. A file's bytes land in `space`, if given, which spares the allocation. */
export function readRange(data: Data, start: number, length: number, space?: Buffer): Buffer {
  if (Buffer.isBuffer(data)) return data.subarray(start, start + length);
  const bytes = space ?? Buffer.allocUnsafe(length);
  const fd = openSync(data.path, "r");
  try {
    return bytes.subarray(0, readSync(fd, bytes, 0, length, start));
  } finally {
    closeSync(fd);
  }
}

/** Each chunk is valid until the next is asked for. A file's land in `given`, if there is one. */
export function* chunksOf(data: Data, given?: Buffer): Generator<Buffer, void> {
  if (Buffer.isBuffer(data)) {
    if (data.length > 0) yield data;
    return;
  }
  const space = given ?? Buffer.allocUnsafe(CHUNK_BYTES);
  for (let start = 0; ; start += space.length) {
    const chunk = readRange(data, start, space.length, space);
    if (chunk.length > 0) yield chunk;
    if (chunk.length < space.length) return;
  }
}

export function areEqual(one: Data, other: Data): boolean {
  if (sizeOf(one) !== sizeOf(other)) return false;
  if (Buffer.isBuffer(one)) return one.equals(readAll(other));
  const space = Buffer.allocUnsafe(CHUNK_BYTES);
  let start = 0;
  for (const chunk of chunksOf(one)) {
    if (!chunk.equals(readRange(other, start, chunk.length, space))) return false;
    start += chunk.length;
  }
  return start === sizeOf(other);
}
