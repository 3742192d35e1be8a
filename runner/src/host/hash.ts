import { createHash } from "node:crypto";
import { chunksOf, type Data } from "./data.ts";

/** The SHA-256 of some bytes, in hexadecimal. */
export function hashData(data: Data): string {
  const hash = createHash("sha256");
  for (const chunk of chunksOf(data)) hash.update(chunk);
  return hash.digest("hex");
}

/** A name for anything that JSON can hold. */
export function hashOf(...parts: unknown[]): string {
  return hashData(Buffer.from(JSON.stringify(parts))).slice(0, 32);
}
