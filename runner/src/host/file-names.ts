import { isUtf8 } from "node:buffer";
import { decodeText } from "../core/encoding.ts";

const NEEDS_THREE_BYTES = /[\u0800-\uffff]/;

/**
 * Decodes file names that came together, each in UTF-8 or GBK. Some GBK names, such as 郑伟, are valid UTF-8
 * too, and read as Greek or Hebrew. Those are taken for GBK when others among the `names` must be.
 */
export function nameDecoder(names: readonly Buffer[]): (name: Buffer) => string {
  const hasGbk = !names.every((name) => isUtf8(name));
  const gbk = new TextDecoder("gb18030");
  return (name) => {
    if (!isUtf8(name)) return decodeText(name);
    const text = name.toString();
    return hasGbk && !NEEDS_THREE_BYTES.test(text) ? gbk.decode(name) : text;
  };
}
