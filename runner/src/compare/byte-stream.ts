import { chunksOf, type Data, readRange } from "../host/data.ts";

export const END = -1;
export const NEWLINE = 0x0a;

/** A place in some data. `line` counts from 1, the offsets from 0. */
export interface Position {
  readonly offset: number;
  readonly line: number;
  readonly lineStart: number;
}

/** Reads data of any size a byte at a time, in constant memory. */
export class ByteStream {
  readonly data: Data;
  /** The byte at the current position, or END. */
  byte = END;
  private readonly chunks: Iterator<Buffer, void>;
  private chunk: Buffer = Buffer.alloc(0);
  private chunkStart = 0;
  private index = 0;
  private line = 1;
  private lineStart = 0;

  constructor(data: Data) {
    this.data = data;
    this.chunks = chunksOf(data);
    this.byte = this.refill();
  }

  get offset(): number {
    return this.chunkStart + this.index;
  }

  get position(): Position {
    return { offset: this.offset, line: this.line, lineStart: this.lineStart };
  }

  /** At the end, this closes a last line that has no newline. */
  advance(): void {
    if (this.byte === END) {
      if (this.offset > this.lineStart) this.startLine(this.offset);
      return;
    }
    if (this.byte === NEWLINE) this.startLine(this.offset + 1);
    this.byte = ++this.index < this.chunk.length ? this.chunk[this.index] : this.refill();
  }

  skipWhile(matches: (byte: number) => boolean): void {
    while (matches(this.byte)) this.advance();
  }

  skipByteOrderMark(): void {
    if (this.chunk[0] !== 0xef || this.chunk[1] !== 0xbb || this.chunk[2] !== 0xbf) return;
    for (let count = 0; count < 3; count++) this.advance();
    this.lineStart = 3;
  }

  /** The bytes from `start` up to the current position. */
  since(start: number): Buffer {
    return start >= this.chunkStart
      ? this.chunk.subarray(start - this.chunkStart, this.index)
      : readRange(this.data, start, this.offset - start);
  }

  private startLine(offset: number): void {
    this.line++;
    this.lineStart = offset;
  }

  private refill(): number {
    this.chunkStart += this.chunk.length;
    this.chunk = this.chunks.next().value ?? Buffer.alloc(0);
    this.index = 0;
    return this.chunk.length > 0 ? this.chunk[0] : END;
  }
}
