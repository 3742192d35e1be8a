// The entry point of the background process that builds a precompiled header. It sees no contestant's code.

import { readFileSync } from "node:fs";
import { setPriority } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { COMPILE_LIMITS } from "../core/limits.ts";
import { storeEntry } from "../host/cache.ts";
import { writeAtomically } from "../host/files.ts";
import { isFile } from "../host/paths.ts";
import { remove } from "../host/temporary.ts";
import { HEADER_LIST } from "../language/language.ts";
import { headersIn } from "./outside-files.ts";
import type { HeaderOrder } from "./precompiled-header.ts";

/** Behind the programs being judged, but not so far that a long class keeps it from ever finishing. */
const NICENESS = 5;
const INCLUDER = "precompiled.h";
const TIMEOUT_MS = 10 * COMPILE_LIMITS.timeMs;

async function precompile({
  key,
  claim,
  header,
  tool,
  flags,
  files = {},
  homes,
  env,
}: HeaderOrder): Promise<void> {
  await storeEntry(key, async (folder) => {
    for (const [name, text] of Object.entries(files)) writeAtomically(join(folder, name), text);
    // GCC falls back on this file when the precompiled one does not fit, as under another standard.
    writeAtomically(join(folder, header), `#include_next <${header}>\n`);
    writeAtomically(join(folder, INCLUDER), `#include <${header}>\n`);
    await execa(tool, [...flags, "-x", "c++-header", "-c", INCLUDER, "-o", `${header}.gch`], {
      cwd: folder,
      timeout: TIMEOUT_MS,
      extendEnv: false,
      env: { ...env, PATH: process.env.PATH },
    });
    const list = join(folder, HEADER_LIST);
    return headersIn(isFile(list) ? readFileSync(list, "utf8") : "", { homes });
  });
  remove(claim);
}

setPriority(NICENESS);
void precompile(JSON.parse(process.argv[2]));
