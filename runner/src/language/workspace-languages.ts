// `languages.yaml`: new languages, and changes to the built-in ones.
import { isAbsolute, resolve } from "node:path";
import * as z from "zod";
import { UsageError } from "../core/errors.ts";
import { readSettings } from "../host/files.ts";
import { parseYaml, size } from "../host/yaml.ts";
import { BUILTIN_LANGUAGES } from "./builtin.ts";
import { cppStandards } from "./c-family.ts";
import { type Language, type LanguageSettings, withoutStaticLinking } from "./language.ts";
import { withLibraryPaths } from "./library-paths.ts";
import { fittedToSanitizers } from "./sanitizers.ts";

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}

const words = z.union(
  [z.array(z.string()), z.string().transform((text) => text.split(/\s+/).filter(Boolean))],
  {
    error: "expected a list of words",
  },
);
const command = words.refine((list) => list.length > 0, "expected at least one word");
const pattern = z.string().refine(isPattern, "expected a regular expression");

const entry = z
  .strictObject({
    extends: z.enum(BUILTIN_LANGUAGES.map(({ id }) => id)),
    name: z.string(),
    extensions: command.transform((list) => list.map((text) => text.toLowerCase().replace(/^\.?/, "."))),
    tool: command,
    locate: words,
    version: words,
    install: z.string(),
    compile: command,
    flags: words,
    extraFlags: words,
    run: command,
    env: z.record(z.string(), z.coerce.string()),
    reads: z.array(z.string().min(1)),
    memoryAllowance: size,
    outOfMemory: pattern,
    echo: z.string(),
  })
  .partial();
type Changes = z.infer<typeof entry>;

function baseOf(id: string, changes: Changes): Language | undefined {
  return BUILTIN_LANGUAGES.find((language) => language.id === (changes.extends ?? id));
}

const schema = z.record(z.string(), entry).superRefine((entries, context) => {
  for (const [id, changes] of Object.entries(entries)) {
    if (baseOf(id, changes) || (changes.extensions && changes.tool && changes.run)) continue;
    context.addIssue({
      code: "custom",
      path: [id],
      message: "a new language needs extensions, tool and run",
    });
  }
});

function isStandard(flag: string): boolean {
  return flag.startsWith("-std=");
}

/** Every absolute path that the changes mention, as in -I/opt/lib or PYTHONPATH=/a:/b. */
function pathsIn({
  reads = [],
  flags = [],
  extraFlags = [],
  compile = [],
  run = [],
  env = {},
}: Changes): string[] {
  const words = [...flags, ...extraFlags, ...compile.slice(1), ...run.slice(1), ...Object.values(env)];
  const mentioned = words.flatMap((word) => word.replace(/^-[A-Za-z]+(?=\/)/, "").split(/[=:,]/));
  const paths = [...reads, ...mentioned.filter(isAbsolute)].map((path) =>
    resolve(path.replace(/[^/]*\*$/, "")),
  );
  return [...new Set(paths)].filter((path) => path !== "/");
}

function define(id: string, changes: Changes): Language {
  const { extends: _, extraFlags = [], memoryAllowance, ...fields } = changes;
  const base = baseOf(id, changes);
  const blank = { name: id, version: ["--version"], install: `install ${fields.tool?.[0]}` };
  const choosesStandard = [...(fields.flags ?? []), ...extraFlags].some(isStandard);
  return fittedToSanitizers({
    ...(base ?? blank),
    ...fields,
    id,
    flags: [...(fields.flags ?? base?.flags ?? []), ...extraFlags],
    env: { ...base?.env, ...fields.env },
    reads: [...(base?.reads ?? []), ...(fields.reads ?? [])],
    libraries: pathsIn(changes),
    fallbacks: base?.fallbacks?.filter(({ flags }) => !(choosesStandard && flags.some(isStandard))),
    // Whoever replaces the flags decides on static linking too.
    probes: fields.flags ? withoutStaticLinking(base?.probes) : base?.probes,
    memoryAllowanceBytes: memoryAllowance ?? base?.memoryAllowanceBytes,
  } as Language);
}

/** Passes changes to `cpp` on to each c++NN, which is the same compiler held to one standard. */
function withStandards(entries: Readonly<Record<string, Changes>>): Record<string, Changes> {
  if (!entries.cpp) return entries;
  const { tool, locate, extraFlags = [], reads = [] } = entries.cpp;
  const standards = cppStandards.map(({ id }): [string, Changes] => {
    const own = entries[id] ?? {};
    const inherited = {
      extraFlags: [...extraFlags.filter((flag) => !isStandard(flag)), ...(own.extraFlags ?? [])],
      reads: [...reads, ...(own.reads ?? [])],
    };
    return [id, own.extends || own.tool ? own : { ...(tool && { tool, locate }), ...own, ...inherited }];
  });
  return { ...entries, ...Object.fromEntries(standards) };
}

/** Each language's entry from the first of the files that has one. */
function nearestEntries(files: readonly string[]): Map<string, { file: string; changes: Changes }> {
  const nearest = new Map<string, { file: string; changes: Changes }>();
  for (const file of files) {
    const written = parseYaml(readSettings(file, UsageError), file, schema, UsageError);
    for (const [id, changes] of Object.entries(written))
      if (!nearest.has(id)) nearest.set(id, { file, changes: withLibraryPaths(changes, id, file) });
  }
  return nearest;
}

/** A language that lists its own extensions takes them from the built-in ones. */
export function readWorkspaceLanguages(files: readonly string[]): LanguageSettings {
  const nearest = nearestEntries(files);
  const located = [...nearest].map(([id, { changes }]) => [id, changes]);
  const entries = Object.entries(withStandards(Object.fromEntries(located)));
  const originsOf = (id: string): string[] => {
    const { extends: base, tool } = nearest.get(id)?.changes ?? {};
    const inherits = !base && !tool && cppStandards.some((standard) => standard.id === id);
    return [...new Set([id, ...(inherits ? ["cpp"] : [])].flatMap((key) => nearest.get(key)?.file ?? []))];
  };
  const languages = new Map(BUILTIN_LANGUAGES.map((language) => [language.id, language]));
  for (const [id, changes] of entries) languages.set(id, define(id, changes));
  const claims = (language: Language): boolean =>
    entries.some(([id, { extensions }]) => id === language.id && extensions);
  return {
    languages: [...languages.values()].sort((a, b) => Number(claims(b)) - Number(claims(a))),
    origins: new Map(entries.map(([id]) => [id, originsOf(id)])),
  };
}
