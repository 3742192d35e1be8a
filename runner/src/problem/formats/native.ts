// Our own format: grade.yaml, with cases/<group>/ and generated/<group>/.
import { readdirSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { Comparison } from "../../compare/compare.ts";
import { ProblemError } from "../../core/errors.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { VERDICTS } from "../../core/result.ts";
import { inNaturalOrder } from "../../core/text.ts";
import { displayPath, isFile, isFolder } from "../../host/paths.ts";
import { findCases, missingAnswer } from "../case-files.ts";
import type { Authoring, Case, Example, Group, PlannedCase, Problem } from "../problem.ts";
import type { Format } from "./format.ts";
import { MANIFEST, readManifest } from "./manifest.ts";
import type { Manifest } from "./manifest-schema.ts";
import { plain } from "./plain.ts";

type GroupEntry = NonNullable<Manifest["groups"]>[number];

export const KEPT = "cases";
export const GENERATED = "generated";

export function generatedPath(folder: string, { group, name }: PlannedCase, extension: "in" | "ans"): string {
  return join(folder, GENERATED, group, `${name}.${extension}`);
}

function manifestError(folder: string, complaint: string): ProblemError {
  return new ProblemError(`${displayPath(join(folder, MANIFEST))}: ${complaint}`);
}

function namedFile(folder: string, name: string): string {
  if (isFile(resolve(folder, name))) return resolve(folder, name);
  throw manifestError(folder, `it names ${name}, but there is no such file`);
}

function planOf(folder: string, { name: group, generate }: GroupEntry): PlannedCase[] {
  return generate.flatMap(({ name, generator, args = {}, count }) =>
    Array.from({ length: count ?? 1 }, (_, index) => ({
      group,
      name: count === undefined ? name : `${name}-${index + 1}`,
      generator: extname(generator) ? namedFile(folder, generator) : generator,
      args: { ...args },
      index,
    })),
  );
}

function loadGroup(folder: string, entry: GroupEntry, warnings: string[]): Group {
  const { name, points, scoring, optional } = entry;
  const kept = join(folder, KEPT, name);
  const found = isFolder(kept) ? findCases(kept) : { cases: [], unanswered: [], warnings: [] };
  if (found.unanswered.length > 0) throw missingAnswer(found.unanswered[0]);
  warnings.push(...found.warnings);
  // The plan, not the folder, lists the generated cases: missing data must be an error and never an easier test.
  const generated = planOf(folder, entry).map(
    (planned): Case => ({
      name: planned.name,
      input: generatedPath(folder, planned, "in"),
      answer: generatedPath(folder, planned, "ans"),
    }),
  );
  const seen = new Set<string>();
  const cases = [...found.cases, ...generated].map((testCase) => {
    if (seen.has(testCase.name))
      throw manifestError(folder, `group ${name} has two cases called ${testCase.name}`);
    seen.add(testCase.name);
    return { ...testCase, name: `${name}/${testCase.name}` };
  });
  return { name, points, scoring, optional, cases };
}

function visibleNames(folder: string): string[] {
  return isFolder(folder) ? inNaturalOrder(readdirSync(folder).filter((name) => !name.startsWith("."))) : [];
}

function requireKnownGroups(folder: string, groups: readonly GroupEntry[]): void {
  const stray = visibleNames(join(folder, KEPT)).find(
    (name) =>
      !groups.some((group) => group.name === name) &&
      (isFolder(join(folder, KEPT, name)) || /\.in$/i.test(name)),
  );
  if (stray)
    throw manifestError(folder, `${KEPT}/${stray} belongs to no group; add the group, or move it into one`);
}

function loadExamples(root: string, scores: Manifest["examples"], warnings: string[]): Example[] {
  const examples = visibleNames(root).flatMap((folder) => {
    const verdict = VERDICTS.find((candidate) => candidate === folder.toUpperCase());
    if (!verdict && isFolder(join(root, folder)))
      warnings.push(`${displayPath(join(root, folder))} is named for no verdict`);
    return visibleNames(join(root, folder)).flatMap((file): Example[] => {
      const name = `${folder}/${file}`;
      return verdict ? [{ name, path: join(root, name), verdict, score: scores[name]?.score }] : [];
    });
  });
  // One that is listed but missing still gets an entry, so that `grade verify` fails on it.
  const missing = Object.keys(scores).filter((name) => !examples.some((example) => example.name === name));
  examples.push(...missing.map((name): Example => ({ name, path: join(root, name), verdict: "AC" })));
  return examples.sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
}

function authoringOf(folder: string, workspace: string, manifest: Manifest): Authoring {
  const file = (name: string | undefined, usual?: string): string | undefined =>
    name ? namedFile(folder, name) : usual && isFile(usual) ? usual : undefined;
  return {
    module: file(manifest.module, join(folder, "problem.ts")),
    reference: file(manifest.reference, join(workspace, "reference", `${basename(folder)}.ts`)),
    validator: file(manifest.validator),
    stressGenerator: file(manifest.stress),
    seed: manifest.seed,
    plan: (manifest.groups ?? []).flatMap((group) => planOf(folder, group)),
  };
}

function comparisonOf({ compare }: Manifest): Comparison {
  if (typeof compare === "string") return { kind: compare };
  const { tolerance, exactIntegers } = compare;
  return { kind: "tokens", tolerance: { absolute: tolerance, relative: tolerance, exactIntegers } };
}

export const native: Format = {
  recognises: (folder) => isFile(join(folder, MANIFEST)),

  async load(folder): Promise<Problem> {
    const manifest = await readManifest(folder);
    const id = basename(folder);
    const workspace = dirname(dirname(folder));
    const bare = manifest.groups ? undefined : await plain.load(folder);
    const warnings = [...(bare?.warnings ?? [])];
    requireKnownGroups(folder, manifest.groups ?? []);
    return {
      id,
      title: manifest.title ?? id,
      aliases: manifest.aliases,
      format: "native",
      folder,
      limits: {
        timeMs: manifest.timeLimit ?? DEFAULT_LIMITS.timeMs,
        memoryBytes: manifest.memoryLimit ?? DEFAULT_LIMITS.memoryBytes,
        outputBytes: manifest.outputLimit ?? DEFAULT_LIMITS.outputBytes,
      },
      files: manifest.files,
      comparison: comparisonOf(manifest),
      groups: bare?.groups ?? (manifest.groups ?? []).map((group) => loadGroup(folder, group, warnings)),
      examples: loadExamples(join(workspace, "submissions", id), manifest.examples, warnings),
      authoring: authoringOf(folder, workspace, manifest),
      warnings,
    };
  },
};
