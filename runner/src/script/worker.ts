// The entry point of a worker thread that runs problems' TypeScript.
import { readFileSync, writeSync } from "node:fs";
import { SourceMap } from "node:module";
import { basename } from "node:path";
import { parentPort } from "node:worker_threads";
import { CALLS, type CallMessage, loadScript, type ReplyMessage, type ScriptExports } from "./calls.ts";

// stdout is for results, so whatever a script prints goes to stderr.
process.stdout.write = (text: string | Uint8Array): boolean => writeSync(2, Buffer.from(text)) > 0;

/** The line of TypeScript that threw. The source map is read only now, as it would slow every start. */
function placeOf(error: Error, bundle: string): string {
  const map = new SourceMap(JSON.parse(readFileSync(`${bundle}.map`, "utf8")));
  for (const [, line, column] of (error.stack ?? "").matchAll(/bundle\.mjs:(\d+):(\d+)/g)) {
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if ("originalSource" in entry && /\.[cm]?ts$/.test(entry.originalSource)) {
      return ` (${basename(entry.originalSource)}:${entry.originalLine + 1})`;
    }
  }
  return "";
}

async function answer({ bundle, name, args }: CallMessage): Promise<ReplyMessage> {
  try {
    const script = await loadScript(bundle);
    return {
      value: await (CALLS[name] as (script: ScriptExports, ...rest: unknown[]) => unknown)(script, ...args),
    };
  } catch (error) {
    if (!(error instanceof Error)) return { crash: String(error) };
    // Each bundle has its own copy of the class, so the name is what tells.
    if (error.name === "InvalidInput") return { invalidInput: error.message };
    return { crash: `${error.message}${placeOf(error, bundle)}` };
  }
}

parentPort?.on("message", async (call: CallMessage) => parentPort?.postMessage(await answer(call)));
