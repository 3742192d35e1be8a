// The folders that an entry of `languages.yaml` names, which the sandbox must show.
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { displayPath, realPath, statOf } from "../host/paths.ts";

interface NamesPaths {
  readonly reads?: string[];
  readonly flags?: string[];
  readonly extraFlags?: string[];
  readonly compile?: string[];
}

const SEARCH_OPTION = /^(-I|-L|-isystem|-iquote|-idirafter)(.*)$/s;
/** Values that name no library: the build's own folder, a placeholder, GCC's -I- and rustc's kind=path. */
const NO_LIBRARY = /^(\.\/?|-|)$|[{=]/;

/** Replaces each folder that a search option names, whether joined to it or in the next word. */
function mapFolders(words: readonly string[], change: (folder: string) => string): string[] {
  return words.map((word, index) => {
    const followsOption = SEARCH_OPTION.exec(words[index - 1] ?? "")?.[2] === "";
    const [, option, folder = ""] = followsOption ? [word, "", word] : (SEARCH_OPTION.exec(word) ?? []);
    return NO_LIBRARY.test(folder) ? word : option + change(folder);
  });
}

/** Makes the paths of the entry `id` absolute, from the folder of `file`, and adds those of its flags to `reads`. */
export function withLibraryPaths<Entry extends NamesPaths>(entry: Entry, id: string, file: string): Entry {
  const workspace = dirname(file);
  const fault = (key: string, complaint: string): UsageError =>
    new UsageError(printable(`${displayPath(file)}: ${id}.${key} names ${complaint}`));
  const locate = (key: string, name: string): string => {
    const path = resolve(workspace, name.replace(/^~(?=\/)/, homedir));
    if (statOf(path.endsWith("*") ? dirname(path) : path)) return path;
    throw fault(key, `${name}, but there is no ${path}`);
  };
  const reads = (entry.reads ?? []).map((name) => locate("reads", name));
  const commands = (["flags", "extraFlags", "compile"] as const).flatMap((key) => {
    const admit = (name: string): string => {
      const path = locate(key, name);
      if (reads.includes(path)) return path;
      if (realPath(path) === realPath(workspace))
        throw fault(key, "the workspace, which programs must not read; give the library a folder of its own");
      reads.push(path);
      return path;
    };
    return entry[key] ? [[key, mapFolders(entry[key], admit)]] : [];
  });
  return { ...entry, ...Object.fromEntries(commands), reads };
}
