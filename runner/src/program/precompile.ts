// The entry point of the background process that builds a precompiled header. Its argument is the claim, a folder
// that holds its order. A preamble is a contestant's text, so the compiler runs as it does for the whole program.

import { readFileSync } from "node:fs";
import { setPriority } from "node:os";
import { join } from "node:path";
import { remove } from "../host/temporary.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import { buildHeader } from "./header-build.ts";
import { ORDER_FILE } from "./header-demand.ts";
import type { HeaderOrder } from "./header-format.ts";

/** Behind the programs being judged, but not so far that a long class keeps it from ever finishing. */
const NICENESS = 5;

async function precompile(claim: string): Promise<void> {
  const order: HeaderOrder = JSON.parse(readFileSync(join(claim, ORDER_FILE), "utf8"));
  const sandbox = new Sandbox({ jobs: 1, sandbox: order.confined });
  try {
    await buildHeader(order, sandbox);
  } finally {
    await sandbox.close();
    remove(claim);
  }
}

setPriority(NICENESS);
void precompile(process.argv[2]);
