import { isUtf8 } from "node:buffer";

export const UTF8_BOM: Buffer = Buffer.from([0xef, 0xbb, 0xbf]);

/**
 * Recognises UTF-16 by its byte-order mark, or else by ASCII text in which every other byte is zero. One character is
 * too few: that is a C string printed with its terminator.
 */
export function detectUtf16(bytes: Buffer): "utf-16le" | "utf-16be" | undefined {
  if (bytes.length < 2) return undefined;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (bytes[0] !== 0 && bytes[1] !== 0) return undefined;
  const start = bytes.toString("latin1", 0, Math.min(16, bytes.length));
  if (/^([\t-\r -~]\0){2,}$/.test(start)) return "utf-16le";
  return /^(\0[\t-\r -~]){2,}$/.test(start) ? "utf-16be" : undefined;
}

function tryDecode(bytes: Buffer, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Text as editors save it: UTF-8, UTF-16, else `declared`, else GBK, else Latin-1. Drops a byte-order mark. */
export function decodeText(bytes: Buffer, declared?: string): string {
  const utf16 = detectUtf16(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  if (isUtf8(bytes) || bytes.subarray(0, 3).equals(UTF8_BOM)) return bytes.toString().replace(/^\uFEFF/, "");
  return (declared && tryDecode(bytes, declared)) ?? tryDecode(bytes, "gb18030") ?? bytes.toString("latin1");
}

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r\r?\n|\r/g, "\n");
}
