// A program may print 64 MiB, and a class has hundreds. Only a part of a long failing output is kept.

import { seek } from "../compare/lines.ts";
import { MAX_KEPT_OUTPUT_BYTES } from "../core/limits.ts";
import type { Difference } from "../core/result.ts";
import { plural } from "../core/text.ts";
import { formatSize } from "../core/units.ts";
import type { Data } from "../host/data.ts";
import { NO_DATA, readAll, readRange, sizeOf } from "../host/data.ts";

/** Room for the two lines that say what is missing. */
const MARKER_BYTES = 128;

/** The whole output, or else the part around the difference, or else its start. */
export function keptOutput(output: Data, difference?: Difference): { bytes: Buffer; notes: string[] } {
  const size = sizeOf(output);
  if (size <= MAX_KEPT_OUTPUT_BYTES) return { bytes: readAll(output), notes: [] };
  const length = MAX_KEPT_OUTPUT_BYTES - MARKER_BYTES;
  const centre = difference ? seek(output, { line: difference.line }).offset + difference.column - 1 : 0;
  const start = Math.max(0, Math.min(size - length, centre - length / 2));
  const gap = (bytes: number, text: string): Buffer => (bytes > 0 ? Buffer.from(text) : NO_DATA);
  const rest = size - start - length;
  return {
    bytes: Buffer.concat([
      gap(start, `[${plural(start, "byte")} left out]\n`),
      readRange(output, start, length),
      gap(rest, `\n[${plural(rest, "byte")} left out]\n`),
    ]),
    notes: [
      `of the failing output's ${formatSize(size)}, only ${formatSize(MAX_KEPT_OUTPUT_BYTES)} ${start > 0 ? "around the difference" : "at its start"} was kept`,
    ],
  };
}
