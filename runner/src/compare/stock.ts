// testlib's stock checkers, as comparisons: they need no compiler, and can show where an output differs.
import type { Comparison } from "./rules.ts";

/** testlib adds this to every tolerance. */
const SLACK = 1e-15;

function reals(absolute: number, relative: number): Comparison {
  return { kind: "tokens", tolerance: { absolute: absolute + SLACK, relative } };
}

// testlib reads an integer in one spelling only, so equal integers are equal tokens.
const TOKENS: Comparison = { kind: "tokens" };
const WORDS_IN_ANY_CASE: Comparison = { kind: "tokens", ignoreCase: true };

const STOCK_CHECKERS: ReadonlyMap<string, Comparison> = new Map([
  ["wcmp", TOKENS],
  ["ncmp", TOKENS],
  ["icmp", TOKENS],
  ["hcmp", TOKENS],
  ["uncmp", { kind: "unordered" }],
  ["lcmp", { kind: "tokens", byLine: true }],
  ["fcmp", { kind: "lines", exactBlanks: true }],
  ["yesno", WORDS_IN_ANY_CASE],
  ["nyesno", WORDS_IN_ANY_CASE],
  ["rcmp4", reals(1e-4, 1e-4)],
  ["rcmp6", reals(1e-6, 1e-6)],
  ["rcmp9", reals(1e-9, 1e-9)],
  ["dcmp", reals(1e-6, 1e-6)],
  ["acmp", reals(1.5e-6, 0)],
  ["rcmp", reals(1.5e-6, 0)],
  ["rncmp", reals(1.5e-5, 0)],
]);

export const STOCK_NAMES: readonly string[] = [...STOCK_CHECKERS.keys()];

export function stockChecker(name: string): Comparison | undefined {
  return STOCK_CHECKERS.get(name);
}
