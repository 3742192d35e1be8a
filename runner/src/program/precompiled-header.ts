// <bits/stdc++.h> takes most of the time of compiling a contest program, so it is compiled once, in the background.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { keepJudgeError } from "../core/errors.ts";
import { escapeRegExp } from "../core/text.ts";
import { startInBackground } from "../host/background.ts";
import { cacheFolder, findCurrentEntry, hold, isCacheTemporary } from "../host/cache.ts";
import { hashOf } from "../host/hash.ts";
import { DIST, statOf } from "../host/paths.ts";
import { remove } from "../host/temporary.ts";
import type { Language } from "../language/language.ts";
import type { Compiled, CompileJob } from "./compile.ts";
import { compile } from "./compile.ts";
import type { CompileFailure } from "./compiler-messages.ts";
import type { OutsideFiles } from "./outside-files.ts";
import { changedAmong } from "./outside-files.ts";
import { compiledFiles } from "./staging.ts";

/** What the background process is told. */
export interface HeaderOrder {
  readonly key: string;
  readonly claim: string;
  readonly header: string;
  readonly tool: string;
  readonly flags: readonly string[];
  /** What the flags may name, by relative path. */
  readonly files: Language["files"];
  readonly homes: readonly string[];
  readonly env: Language["listsHeaders"];
}

const BLANKS_AND_COMMENTS = /^(?:\s|\/\/[^\n\\]*\n|\/\*[\s\S]*?\*\/)/;
const MAX_LEADING_PIECES = 2000;
/** After this long, whoever claimed the build is killed, and another may claim it. */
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
  const isAlone =
    compiledFiles(source).length === 1 && !Object.keys(files).some((name) => name.endsWith(`${header}`));
  const suits =
    header && toolchain.choices.precompiledHeaders && isAlone && startsWithInclude(files[entry], header);
  // The build that looks into a crash is too rare to be worth a header.
  const isRare = flags.includes("-g") && !language.flags.includes("-g");
  if (!suits || isRare || process.env.GRADE_PRECOMPILE === "0") return undefined;
  const key = `header-${hashOf(toolchain.identity, flags, header, language.listsHeaders)}`;
  return {
    key,
    claim: join(cacheFolder(), `${key}.claim`),
    header,
    tool: toolchain.tool,
    flags,
    files: language.files,
    homes: toolchain.homes,
    env: language.listsHeaders,
  };
}

function withHeaderIn(folder: string, job: CompileJob): CompileJob {
  const toolchain = { ...job.toolchain, reads: [...job.toolchain.reads, folder] };
  return { ...job, toolchain, flags: ["-isystem", folder, ...job.flags] };
}

/** Starts building the header, unless somebody already has. Nobody waits for it. */
async function precompile(order: HeaderOrder): Promise<void> {
  if (isCacheTemporary()) return;
  if (Date.now() - (statOf(order.claim)?.mtimeMs ?? Date.now()) > CLAIM_MS) remove(order.claim);
  try {
    mkdirSync(order.claim);
  } catch {
    return;
  }
  await startInBackground([process.execPath, join(DIST, "precompile.cjs"), JSON.stringify(order)], CLAIM_MS);
}

/** Compiles with the precompiled header if one suits the job and is ready, and else sets off its build. */
export async function compileQuickly(job: CompileJob): Promise<Compiled | CompileFailure> {
  const order = orderFor(job);
  const header = order && findCurrentEntry<OutsideFiles>(order.key, (headers) => !changedAmong(headers));
  if (!header) {
    const outcome = await compile(job);
    if (order) await precompile(order);
    return outcome;
  }
  hold(header.key, job.scope);
  const outcome = await compile(withHeaderIn(header.folder, job)).catch(keepJudgeError);
  if (outcome instanceof Error) return compile(job);
  if (outcome.ok) return { ...outcome, headers: { ...header.facts, ...outcome.headers } };
  // A failure that names no line of the source could be the header's, so it is tried without.
  return header.isIntact() && outcome.output.includes(`${job.source.entry}:`) ? outcome : compile(job);
}
