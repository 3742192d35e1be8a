// Every package but esbuild is bundled, so that an install holds each once, and only the parts that we use.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Few commands need these, so each gets a file of its own, which the others never read. */
const RARELY_USED =
  /^(bullmq|ioredis|markdown-it|temml|hono|@hono|@dodona|fast-xml-parser|csv-parse|csv-stringify|yauzl|yazl)(\/|$)/;

export function bundleName(specifier) {
  return `package-${specifier.replace("@", "").replaceAll("/", "-")}`;
}

/** An esbuild plugin that points imports of rarely used packages at their own files, and adds them to `found`. */
export function setApart(found, isWanted = () => true) {
  return {
    name: "set-apart",
    setup(build) {
      build.onResolve({ filter: RARELY_USED }, ({ path }) =>
        isWanted(path) ? { path, namespace: "apart" } : undefined,
      );
      build.onResolve({ filter: /./, namespace: "apart" }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /./, namespace: "apart" }, ({ path }) => {
        found.add(path);
        return { contents: `module.exports = require("./${bundleName(path)}.cjs");` };
      });
    },
  };
}

/** The licences of the packages that went into these builds, whose paths start from `root`. */
export function licencesOf(builds, root) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const read = (name) => readFileSync(join(root, folder, name), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`== ${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
  });
  return notices.join("\n\n");
}
