import { plural, printable } from "../../core/text.ts";
import { toKattisPackage } from "../../export/kattis-package.ts";
import { requireUnused, writePackage } from "../../export/package-files.ts";
import { print, printJson, warn } from "../../report/console.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../options.ts";
import { inSession } from "../session.ts";

export function run(target: string, options: CommonOptions): Promise<ExitCode> {
  return inSession(options, async (session) => {
    const jury = await session.namedJury();
    requireUnused(target);
    const { files, warnings } = await toKattisPackage(jury);
    await writePackage(target, files);
    for (const warning of warnings) warn(warning);
    const { id } = jury.problem;
    const names = Object.keys(files);
    if (options.json) printJson({ problem: id, target, files: names });
    else
      print([printable(`wrote ${id} to ${target} as a Kattis package of ${plural(names.length, "file")}`)]);
    return EXIT.ok;
  });
}
