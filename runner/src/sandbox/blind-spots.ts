import type { Verdict } from "../core/result.ts";
import { formatSize } from "../core/units.ts";
import type { Capabilities } from "./capabilities.ts";

/** Why this machine may have given one of these verdicts where an ordinary Linux would not. */
export function blindSpots(verdicts: readonly Verdict[], { missing, hardLimits }: Capabilities): string[] {
  const { "stack-ceiling": ceiling = 0 } = hardLimits;
  const doubts: readonly (readonly [Verdict, applies: unknown, string])[] = [
    [
      "MLE",
      missing["small-pages"],
      "this machine counts memory in large blocks, so a sparse array counts in full, and a runtime with many threads, such as Java, takes far more",
    ],
    [
      "TLE",
      missing["fine-clock"],
      "this machine counts CPU time in ticks, and may charge a program for page faults and for other programs' load",
    ],
    [
      "TLE",
      missing.proc,
      "this machine does not show its processes, so a long wait for a core or for a child counts as sleep",
    ],
    [
      "RE",
      missing["seccomp-listener"],
      "this machine does not report a refused allocation, so a program that dies of one gets RE rather than MLE",
    ],
    [
      "RE",
      ceiling > 0,
      `this system caps the stack at ${formatSize(ceiling)}, so a larger local array crashes`,
    ],
  ];
  return doubts
    .filter(([verdict, applies]) => applies && verdicts.includes(verdict))
    .map(([, , note]) => note);
}
