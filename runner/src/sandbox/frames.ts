// The framing of the supervisor's protocol, which supervisor/protocol.c describes.

/** Bytes as a string, with a character for each. Small pieces are joined and cut far more cheaply than buffers. */
export type Bytes = string;
export type Field = readonly [key: string, value: Bytes];

const LENGTH_BYTES = 4;

export function bytesOf(value: string | Buffer): Bytes {
  return (typeof value === "string" ? Buffer.from(value) : value).toString("latin1");
}

export function bufferOf(bytes: Bytes): Buffer {
  return Buffer.from(bytes, "latin1");
}

function withLength(bytes: Bytes): Bytes {
  const { length } = bytes;
  return String.fromCharCode(length & 255, (length >> 8) & 255, (length >> 16) & 255, length >>> 24) + bytes;
}

/** Where the bytes end whose length stands at `at`. */
function endOfPiece(bytes: Bytes, at: number): number {
  // A loop here gets hot enough for V8 to optimise it, which costs more than it saves.
  const low = bytes.charCodeAt(at) + 256 * bytes.charCodeAt(at + 1);
  const high = bytes.charCodeAt(at + 2) + 256 * bytes.charCodeAt(at + 3);
  return at + LENGTH_BYTES + low + 65536 * high;
}

export function encodeField(key: string, value: Bytes = ""): Bytes {
  return `${key}\0${withLength(value)}\0`;
}

/** A frame of fields that are already encoded. */
export function encodeFrame(fields: Bytes): Bytes {
  return withLength(fields);
}

function decodeFields(body: Bytes): Field[] {
  const fields: Field[] = [];
  for (let at = 0; at < body.length; ) {
    const keyEnd = body.indexOf("\0", at);
    const end = endOfPiece(body, keyEnd + 1);
    fields.push([body.slice(at, keyEnd), body.slice(keyEnd + 1 + LENGTH_BYTES, end)]);
    at = end + 1;
  }
  return fields;
}

/** Cuts a stream into frames, wherever its chunks happen to end. */
export class FrameReader {
  private unread: Bytes = "";

  /** The frames that `chunk` completes. */
  push(chunk: Buffer): Field[][] {
    this.unread += bytesOf(chunk);
    const frames: Field[][] = [];
    while (this.unread.length >= LENGTH_BYTES) {
      const end = endOfPiece(this.unread, 0);
      if (this.unread.length < end) break;
      frames.push(decodeFields(this.unread.slice(LENGTH_BYTES, end)));
      this.unread = this.unread.slice(end);
    }
    return frames;
  }
}
