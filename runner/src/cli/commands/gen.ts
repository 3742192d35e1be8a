import { type Generation, generate } from "../../author/generate.ts";
import { plural, printable } from "../../core/text.ts";
import { print, printJson, progress, warn } from "../../report/console.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../options.ts";
import { inSession } from "../session.ts";

interface GenOptions extends CommonOptions {
  readonly check?: boolean;
  readonly seed?: string;
}

const MAX_LISTED = 10;

function summary(id: string, { generated, kept, changed, removed }: Generation, check: boolean): string[] {
  const counts = `${id}: ${plural(generated, "generated case")}, ${kept} in cases/`;
  if (changed.length + removed.length === 0) return [`${counts}; up to date`];
  if (!check) return [`${counts}; wrote ${plural(changed.length, "file")}, removed ${removed.length}`];
  const files = [
    ...changed.map((name) => `  differs: ${name}`),
    ...removed.map((name) => `  stale: ${printable(name)}`),
  ];
  return [
    `${counts}; ${plural(files.length, "file")} out of date, so run grade gen`,
    ...files.slice(0, MAX_LISTED),
  ];
}

export function run(options: GenOptions): Promise<ExitCode> {
  const { check = false, seed } = options;
  return inSession(options, async (session) => {
    let code: ExitCode = EXIT.ok;
    for (const jury of await session.juries()) {
      const { id, authoring } = jury.problem;
      if (!authoring && options.problem === undefined) continue;
      const generation = await generate(jury, {
        check,
        seed,
        onProgress: (done, total, name) => progress(done, total, `${id} ${name}`),
      });
      const isCurrent = generation.changed.length + generation.removed.length === 0;
      for (const duplicate of generation.duplicates) warn(`${id}: duplicate case: ${duplicate}`);
      for (const complaint of generation.unrepeatable) warn(`${id}: ${complaint}`);
      if (options.json) printJson({ problem: id, current: isCurrent, ...generation });
      else print(summary(id, generation, check));
      if (check && !isCurrent) code = EXIT.rejected;
    }
    return code;
  });
}
