import { createHash, hash } from "node:crypto";
import { chunksOf, type Data } from "./data.ts";

/** The SHA-256 of some bytes, in hexadecimal. */
export function hashData(data: Data): string {
  if (Buffer.isBuffer(data)) return hash("sha256", data);
  const hasher = createHash("sha256");
  for (const chunk of chunksOf(data)) hasher.update(chunk);
  return hasher.digest("hex");
}

/** A name for anything that JSON can hold. */
export function hashOf(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 32);
}
