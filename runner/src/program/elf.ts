import { type Data, readRange } from "../host/data.ts";

export interface ExecutableFacts {
  /** It loads no library, so it needs to see nothing but itself. */
  readonly isStatic: boolean;
  /** Its code and global arrays together. */
  readonly staticBytes: number;
}

const SEGMENT_LOAD = 1;
const SEGMENT_INTERPRETER = 3;

/** Undefined for anything but a 64-bit ELF file. */
export function inspectExecutable(data: Data): ExecutableFacts | undefined {
  const start = readRange(data, 0, 4096);
  if (start.length < 64 || start.toString("latin1", 0, 5) !== "\x7fELF\x02") return undefined;
  const [table, size, count] = [
    Number(start.readBigUInt64LE(32)),
    start.readUInt16LE(54),
    start.readUInt16LE(56),
  ];
  if (size < 48 || table + size * count > start.length) return undefined;
  const segments = Array.from({ length: count }, (_, index) => ({
    type: start.readUInt32LE(table + size * index),
    bytes: Number(start.readBigUInt64LE(table + size * index + 40)),
  }));
  return {
    isStatic: segments.every(({ type }) => type !== SEGMENT_INTERPRETER),
    staticBytes: segments.reduce((sum, { type, bytes }) => sum + (type === SEGMENT_LOAD ? bytes : 0), 0),
  };
}
