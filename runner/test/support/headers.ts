import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

/** The precompiled headers in a cache's folder of entries. */
export class Headers {
  constructor(readonly folder: string) {}

  private pathsLike(pattern: RegExp) {
    return readdirSync(this.folder)
      .filter((name) => pattern.test(name))
      .map((name) => join(this.folder, name));
  }

  /** Of each, once no build is under way. */
  async facts() {
    await expect
      .poll(() => existsSync(join(this.folder, "header.claim")), { timeout: 200_000, interval: 20 })
      .toBe(false);
    return this.pathsLike(/^header-\w+$/).map(
      (path) => JSON.parse(readFileSync(join(path, ".seal.json"), "utf8")).facts,
    );
  }

  clear(pattern = /^header-/) {
    for (const path of this.pathsLike(pattern)) rmSync(path, { recursive: true });
  }

  /** Has the longest missing header of a compile built, as if it had been missed many times. */
  async earn(compile: () => Promise<unknown>) {
    await compile();
    for (const path of this.pathsLike(/\.tally$/)) appendFileSync(path, ".".repeat(100));
    await compile();
    this.clear(/\.tally$/);
    return this.facts();
  }
}
