// Requests to fields, and fields to reports.
import { JudgeError } from "../core/errors.ts";
import { KiB } from "../core/units.ts";
import { type Data, NO_DATA } from "../host/data.ts";
import type { Field } from "./frames.ts";
import type { RunReport, RunRequest, StopReason } from "./run.ts";

export type Reply = readonly (readonly [string, Buffer])[];

const INLINE = Buffer.from("=");

function decodeData(value: Buffer): Data {
  return value[0] === INLINE[0] ? value.subarray(1) : { path: value.toString("utf8", 1), temporary: true };
}

function requireRelative(name: string): string {
  if (name.split("/").every((part) => part !== "" && part !== "." && part !== ".." && !part.includes("\0")))
    return name;
  throw new JudgeError(`${JSON.stringify(name)} is not a name inside the scratch folder`);
}

/** `prepare` may move bytes to a file before they are sent. */
export function requestFields(request: RunRequest, prepare: (data: Data) => Data): Field[] {
  const encodeData = (data: Data): string | Buffer => {
    const prepared = prepare(data);
    return Buffer.isBuffer(prepared) ? Buffer.concat([INLINE, prepared]) : `@${prepared.path}`;
  };
  const fields: Field[] = [
    ["program", ""],
    ["stdin", encodeData(request.stdin)],
    ["cpu-ms", String(Math.ceil(request.cpuMs))],
    ["wall-ms", String(Math.ceil(request.wallMs))],
    ["memory-kib", String(Math.ceil(request.memoryBytes / KiB))],
    ["output-bytes", String(request.outputBytes)],
    ["stderr-bytes", String(request.stderrBytes)],
    ["scratch-bytes", String(request.scratchBytes)],
    ["scratch-files", String(request.scratchFiles)],
    ["tasks", String(request.tasks)],
  ];
  for (const argument of request.argv) fields.push(["arg", argument]);
  for (const name in request.env) fields.push(["env", `${name}=${request.env[name]}`]);
  for (const path of request.readable) fields.push(["readable", path]);
  for (const [name, data] of request.files) {
    fields.push(["file-name", requireRelative(name)], ["file-data", encodeData(data)]);
  }
  if (request.outputFile) fields.push(["output-file", request.outputFile]);
  if (request.mayFork) fields.push(["may-fork", ""]);
  return fields;
}

function parseReport(reply: Reply, start: number): RunReport {
  const facts = new Map<string, Buffer>();
  const files = new Map<string, Data>();
  for (let at = start + 1; at < reply.length && reply[at][0] !== "program"; at++) {
    const [key, value] = reply[at];
    if (key === "file-data") files.set(String(facts.get("file-name")), decodeData(value));
    else facts.set(key, value);
  }
  const number = (key: string): number => Number(facts.get(key)?.toString());
  return {
    exitCode: facts.has("exit") ? number("exit") : undefined,
    signal: facts.has("signal") ? number("signal") : undefined,
    stoppedFor: facts.get("stopped-for")?.toString() as StopReason | undefined,
    refusedAllocation: facts.has("refused-allocation"),
    inputClosed: facts.has("input-closed"),
    cpuMs: number("cpu-us") / 1000,
    wallMs: number("wall-us") / 1000,
    memoryBytes: number("memory-kib") * KiB,
    stdout: decodeData(facts.get("stdout") ?? INLINE),
    stderr: facts.get("stderr") ?? NO_DATA,
    files,
  };
}

export function parseReports(reply: Reply): RunReport[] {
  return reply.flatMap(([key], at) => (key === "program" ? [parseReport(reply, at)] : []));
}

export function valuesOf(reply: Reply, wanted: string): Buffer[] {
  return reply.filter(([key]) => key === wanted).map(([, value]) => value);
}
