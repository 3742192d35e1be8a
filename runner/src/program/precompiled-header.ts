// <bits/stdc++.h> takes most of the time of compiling a contest program, so it is compiled once, in the background.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { escapeRegExp } from "../core/text.ts";
import { cacheFolder, findEntry, isCacheTemporary } from "../host/cache.ts";
import { remove } from "../host/files.ts";
import { hashOf } from "../host/hash.ts";
import { DIST, statOf } from "../host/paths.ts";
import type { CompileJob } from "./compile.ts";

/** What the background process is told. */
export interface HeaderOrder {
  readonly key: string;
  readonly claim: string;
  readonly header: string;
  readonly tool: string;
  readonly flags: readonly string[];
}

const BLANKS_AND_COMMENTS = /^(?:\s|\/\/[^\n\\]*\n|\/\*[\s\S]*?\*\/)/;
const MAX_LEADING_PIECES = 2000;
/** After this long, whoever claimed the build has failed or was killed. */
const CLAIM_MS = 10 * 60_000;

/** A macro or pragma above the include could change what the header means, so nothing may come before it. */
export function startsWithInclude(text: string, header: string): boolean {
  let rest = text;
  for (let pieces = 0; pieces < MAX_LEADING_PIECES && BLANKS_AND_COMMENTS.test(rest); pieces++) {
    rest = rest.replace(BLANKS_AND_COMMENTS, "");
  }
  return new RegExp(`^#[ \\t]*include[ \\t]*[<"]${escapeRegExp(header)}[>"]`).test(rest);
}

function orderFor({ source, toolchain, flags }: CompileJob): HeaderOrder | undefined {
  const { language, files, entry } = source;
  const header = language.precompiledHeader;
  const suits = header && Object.keys(files).length === 1 && startsWithInclude(files[entry], header);
  if (!suits || flags.includes("-g") || process.env.GRADE_PRECOMPILE === "0") return undefined;
  const key = `header-${hashOf(toolchain.identity, flags, header)}`;
  return { key, claim: join(cacheFolder(), `${key}.claim`), header, tool: toolchain.tool, flags };
}

/** The job with the precompiled header on its include path, if the header suits it and is ready. */
export function withPrecompiledHeader(job: CompileJob): CompileJob | undefined {
  const order = orderFor(job);
  const folder = order && findEntry(order.key)?.folder;
  if (!folder) return undefined;
  const toolchain = { ...job.toolchain, reads: [...job.toolchain.reads, folder] };
  return { ...job, toolchain, flags: [...job.flags, "-isystem", folder] };
}

/** Starts building the header that would have suited the job, unless somebody already has. Nobody waits for it. */
export async function precompileFor(job: CompileJob): Promise<void> {
  const order = orderFor(job);
  if (!order || isCacheTemporary()) return;
  if (Date.now() - (statOf(order.claim)?.mtimeMs ?? Date.now()) > CLAIM_MS) remove(order.claim);
  try {
    mkdirSync(order.claim);
  } catch {
    return;
  }
  const { execa } = await import("execa");
  const options = { detached: true, stdio: "ignore", reject: false } as const;
  execa(process.execPath, [join(DIST, "precompile.cjs"), JSON.stringify(order)], options).unref();
}
