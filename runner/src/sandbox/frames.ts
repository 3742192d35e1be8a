// The framing of the supervisor's protocol, which supervisor/protocol.c describes.

export type Field = readonly [key: string, value: string | Buffer];

const LENGTH_BYTES = 4;

export function encodeFields(fields: readonly Field[]): Buffer {
  let size = 0;
  for (const [key, value] of fields) size += key.length + 1 + LENGTH_BYTES + Buffer.byteLength(value) + 1;
  const bytes = Buffer.allocUnsafe(size).fill(0);
  let at = 0;
  for (const [key, value] of fields) {
    at += bytes.write(key, at, "latin1") + 1;
    const length =
      typeof value === "string"
        ? bytes.write(value, at + LENGTH_BYTES)
        : value.copy(bytes, at + LENGTH_BYTES);
    at = bytes.writeUInt32LE(length, at) + length + 1;
  }
  return bytes;
}

/** A frame of fields that are already encoded. */
export function encodeFrame(...parts: Buffer[]): Buffer {
  const frame = Buffer.concat([Buffer.allocUnsafe(LENGTH_BYTES), ...parts]);
  frame.writeUInt32LE(frame.length - LENGTH_BYTES);
  return frame;
}

function decodeFields(body: Buffer): [string, Buffer][] {
  const fields: [string, Buffer][] = [];
  for (let at = 0; at < body.length; ) {
    const keyEnd = body.indexOf(0, at);
    const start = keyEnd + 1 + LENGTH_BYTES;
    const end = start + body.readUInt32LE(keyEnd + 1);
    fields.push([body.toString("latin1", at, keyEnd), body.subarray(start, end)]);
    at = end + 1;
  }
  return fields;
}

/** Cuts a stream into frames, wherever its chunks happen to end. */
export class FrameReader {
  private unread: Buffer = Buffer.alloc(0);

  /** The frames that `chunk` completes. */
  push(chunk: Buffer): [string, Buffer][][] {
    this.unread = this.unread.length === 0 ? chunk : Buffer.concat([this.unread, chunk]);
    const frames: [string, Buffer][][] = [];
    while (this.unread.length >= LENGTH_BYTES) {
      const end = LENGTH_BYTES + this.unread.readUInt32LE();
      if (this.unread.length < end) break;
      frames.push(decodeFields(this.unread.subarray(LENGTH_BYTES, end)));
      this.unread = this.unread.subarray(end);
    }
    return frames;
  }
}
