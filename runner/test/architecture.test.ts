import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import fastGlob from "fast-glob";
import { expect, it } from "vitest";
import { ROOT } from "./support/workspace.ts";

/** The first column of the table in docs/architecture.md, so that the page cannot drift from the code. */
const ROWS = [...readFileSync(join(ROOT, "docs/architecture.md"), "utf8").matchAll(/^\| (`.*?) \|/gm)].map(
  ([, cell]) => [...cell.matchAll(/`(.*?)`/g)].map(([, name]) => name),
);

function importsOf(pattern: string) {
  return fastGlob.sync(pattern, { cwd: ROOT }).flatMap((file) =>
    [
      ...readFileSync(join(ROOT, file), "utf8").matchAll(
        /(?:^(?:import|export|\})[^"\n]*?from |\bimport\()"([^"]+)"/gm,
      ),
    ].map(([, name]) => ({
      file,
      target: name.startsWith(".") ? relative(ROOT, join(ROOT, dirname(file), name)) : name,
    })),
  );
}

const SOURCE = importsOf("runner/src/**/*.ts");
const folderOf = (path: string) => path.split("/")[2];
const rowOf = (path: string) => ROWS.findIndex((row) => row.includes(folderOf(path)));

it("imports only from its own folder and the rows above", () => {
  const inner = SOURCE.filter(({ target }) => target.startsWith("runner/src/"));
  expect(inner.length).toBeGreaterThan(300);
  expect(
    inner.filter(
      ({ file, target }) =>
        rowOf(target) < 0 || (folderOf(file) !== folderOf(target) && rowOf(target) >= rowOf(file)),
    ),
  ).toEqual([]);
});

it.for([
  ["chalk", ["report"]],
  ["commander", ["cli"]],
  ["bullmq", ["queue"]],
  ["node:child_process", []],
])("uses %s only in %j", ([name, folders]) => {
  expect([
    ...new Set(SOURCE.filter(({ target }) => target === name).map(({ file }) => folderOf(file))),
  ]).toEqual(folders);
});

it("keeps core free of I/O", () => {
  expect(
    SOURCE.filter(
      ({ file, target }) => folderOf(file) === "core" && !/^runner\/src\/core\/|^node:buffer$/.test(target),
    ),
  ).toEqual([]);
});

it("gives problems and oracles nothing but the authors' API", () => {
  const imports = importsOf("{problems,reference}/**/*.ts");
  expect(imports.length).toBeGreaterThan(10);
  expect(imports.filter(({ target }) => !/^grade\/author$|^(problems|reference)\//.test(target))).toEqual([]);
});

it("knows no problem by name, but for the examples in its help", () => {
  const files = fastGlob.sync(["runner/{src,supervisor,page}/**", "!runner/src/cli/program.ts"], {
    cwd: ROOT,
  });
  expect(
    files.filter((file) => /mayan|chinese.checker/i.test(readFileSync(join(ROOT, file), "utf8"))),
  ).toEqual([]);
});
