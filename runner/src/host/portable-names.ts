// File names for things whose own names may be anything.

import { groupBy } from "../core/async.ts";
import { hashOf } from "./hash.ts";

/** What some system forbids, what hides a file or makes it an option, and the ~ that stands before a hash. */
const UNSAFE = /[<>:"/\\|?*~\p{C}\p{Zl}\p{Zp}]|^[-. ]|[. ]$/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\.|$)/i;
/** A character takes up to four bytes, and a file name may have 255. */
const MAX_CHARACTERS = 56;

function safe(name: string): string {
  const cut = [...name].slice(0, MAX_CHARACTERS).join("");
  return cut.replace(UNSAFE, "_").replace(WINDOWS_DEVICE, "_$&") || "_";
}

/** The same for any two names that a disk may take for one. */
function folded(name: string): string {
  return name.normalize("NFKD").toLowerCase().toUpperCase().normalize("NFKD");
}

/** A file name for each of some distinct names: the name itself, or if that is unsafe or clashes, one with its hash. */
export function portableNames(names: readonly string[]): string[] {
  const alike = groupBy(names, folded);
  return names.map((name) =>
    safe(name) === name && alike.get(folded(name))?.length === 1
      ? name
      : `${safe(name)}~${hashOf(name).slice(0, 10)}`,
  );
}
