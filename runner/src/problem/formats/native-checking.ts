// How grade.yaml says that outputs are judged: compare, checker and interactor.
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import type { Comparison } from "../../compare/compare.ts";
import { STOCK_NAMES, stockChecker } from "../../compare/stock.ts";
import type { Problem } from "../problem.ts";
import type { Checker, Code } from "../programs.ts";
import { MANIFEST } from "./manifest.ts";
import type { Manifest } from "./manifest-schema.ts";
import type { PackageFolder } from "./package-folder.ts";

type Checking = Pick<Problem, "comparison" | "checker" | "interactor">;

function comparisonOf({ compare }: Manifest): Comparison {
  if (typeof compare === "string") return { kind: compare };
  const { tolerance, exactIntegers } = compare;
  return { kind: "tokens", tolerance: { absolute: tolerance, relative: tolerance, exactIntegers } };
}

async function programCode(pack: PackageFolder, name: string): Promise<Code> {
  return (await import("./read-code.ts")).namedCode(pack, name, MANIFEST);
}

/** The module with all that it imports, less the first and last lines, which bundling adds each time. */
async function moduleCode(pack: PackageFolder, name: string): Promise<Code> {
  const { bundle } = await import("../../script/bundle.ts");
  const { path } = await bundle(pack.namedFile(name, MANIFEST));
  const text = readFileSync(path, "utf8").trimEnd().split("\n").slice(1, -1).join("\n");
  return { name, language: "javascript", entry: "checker.mjs", files: { "checker.mjs": text } };
}

async function checkerOf(pack: PackageFolder, entry: NonNullable<Manifest["checker"]>): Promise<Checker> {
  const { program, timeLimit: timeMs, protocol = extname(program) === ".ts" ? "module" : "testlib" } = entry;
  if (!extname(program) && !pack.hasFolder(program))
    throw pack.fault(
      MANIFEST,
      `there is no checker ${program}; name a file, or one of ${STOCK_NAMES.join(", ")}`,
    );
  return { protocol, timeMs, code: await (protocol === "module" ? moduleCode : programCode)(pack, program) };
}

export async function checkingOf(pack: PackageFolder, manifest: Manifest): Promise<Checking> {
  const { checker, interactor } = manifest;
  const stock = checker && stockChecker(checker.program);
  return {
    comparison: stock ?? comparisonOf(manifest),
    checker: checker && !stock ? await checkerOf(pack, checker) : undefined,
    interactor: interactor && {
      protocol: interactor.protocol ?? "testlib",
      timeMs: interactor.timeLimit,
      code: await programCode(pack, interactor.program),
      isLogChecked: checker !== undefined,
    },
  };
}
