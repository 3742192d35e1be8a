/**
 * A bundler plugin. A large chunk has so many exports that V8 looks each up by name at every use, which doubles the time
 * of a loop over bytes. So a chunk that imports from one of `names` first copies out what it needs.
 */
export function bindImports(names) {
  const required = new RegExp(String.raw`^const (require_(?:${names.join("|")})) = (require\(.*\));$`, "gm");
  return {
    name: "bind-imports",
    renderChunk: (code) =>
      code.replace(required, (_, chunk, call) => {
        const uses = code.matchAll(new RegExp(String.raw`\b${chunk}\.([\w$]+)`, "g"));
        const copies = [...new Set([...uses].map(([, name]) => `${name}: all.${name}`))];
        return `const ${chunk} = ((all) => ({ ${copies.join(", ")} }))(${call});`;
      }),
  };
}
