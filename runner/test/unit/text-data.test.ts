import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { withUnixLineEnds } from "../../src/core/encoding.ts";
import { Scope } from "../../src/core/scope.ts";
import { readAll } from "../../src/host/data.ts";
import { cleanText } from "../../src/host/text-data.ts";
import { Workspace } from "../support/workspace.ts";

const CHUNK = 256 * 1024;

/** What is left of `text` after `padding` letters, cleaned as a file on disk. */
function cleanedTail(padding: number, text: string, head = "") {
  const path = new Workspace({ file: head + "a".repeat(padding) + text }).path("file");
  using scope = new Scope();
  return readAll(cleanText({ path }, scope).data).toString().replace(/a+/, "");
}

describe("a large file", () => {
  it.for([0, 1, 2, 3, 4])("has the same lines when a read ends %d bytes into a line end", (split) => {
    expect(cleanedTail(CHUNK - split, "\r\nb")).toBe("\nb");
    expect(cleanedTail(CHUNK - split, "\r\r\nb")).toBe("\nb");
    expect(cleanedTail(CHUNK - split, "\r\r\rb\r")).toBe("\n\n\nb\n");
  });

  it("is left alone if it turns out to be binary, however late", () => {
    expect(cleanedTail(2 * CHUNK, "\0", "b\r\n")).toBe("b\r\n\0");
  });
});

it("ends lines as a source's are ended", () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom("a", "é", "\r", "\r", "\n") }), (text) => {
    for (const encoding of ["utf8", "utf16le"]) {
      const { data } = cleanText(Buffer.from(`\uFEFF${text}`, encoding), new Scope());
      expect(data.toString()).toBe(withUnixLineEnds(text));
    }
  });
  fc.assert(property, { seed: 2011, numRuns: 500 });
});
