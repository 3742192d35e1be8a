// A module checker runs unconfined where its problem lives. For a worker it becomes an ordinary program.
import type { Code } from "../problem/programs.ts";
import type { SentChecker } from "./job-schema.ts";

const [DRIVER, MODULE] = ["driver.mjs", "checker.mjs"];

/** It answers as a testlib checker: 7 with points, or 3 for a fault. No way out of the module gives another code. */
const DRIVER_TEXT = String.raw`
import { readFileSync, writeSync } from "node:fs";
import { createRequire } from "node:module";

globalThis.require ??= createRequire(import.meta.url);
process.stdout.write = process.stderr.write = () => true;
let [code, reply] = [3, "FAIL it ended without a result"];
process.on("exit", () => {
  writeSync(2, reply.length > 2000 ? reply.slice(0, 1000) + reply.slice(-1000) : reply);
  process.exitCode = code;
});
try {
  const [input, output, expected] = process.argv.slice(2, 5).map((name) => readFileSync(name, "utf8"));
  const result = await (await import("./${MODULE}")).default?.check?.({ input, expected, output });
  const points = result && (String(result.score).trim().replace(/\s/g, "_") || "nothing");
  if (points) [code, reply] = [7, "points " + points + " " + String(result.message ?? "")];
} catch (error) {
  reply = "FAIL " + (error?.message ?? error);
}
process.exit();
`;

export function asProgram({ name, entry, files }: Code): SentChecker {
  const code = { name, language: "javascript", entry: DRIVER };
  return { protocol: "testlib", code: { ...code, files: { [DRIVER]: DRIVER_TEXT, [MODULE]: files[entry] } } };
}
