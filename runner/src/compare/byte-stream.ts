import { UTF8_BOM } from "../core/encoding.ts";
import { chunksOf, type Data, NO_DATA, readRange } from "../host/data.ts";
import { END, NEWLINE } from "./bytes.ts";
import { type Position, seek } from "./lines.ts";

/** Reads data of any size in constant memory: a byte at a time, or by leaps within the chunk in hand. */
export class ByteStream {
  /** The byte at the current offset, or END. */
  byte = END;
  /** Empty at the end. */
  chunk: Buffer = NO_DATA;
  /** Where `byte` is in `chunk`. */
  index = 0;
  private chunkStart = 0;
  private textStart = 0;
  /** Of the chunks before this one. */
  private lastByte = NEWLINE;

  constructor(
    readonly data: Data,
    private readonly chunks: Iterator<Buffer, void> = chunksOf(data),
  ) {
    this.moveTo(0);
  }

  get offset(): number {
    return this.chunkStart + this.index;
  }

  get isPastLastLine(): boolean {
    return this.byte === END && (this.lastByte === NEWLINE || this.offset === this.textStart);
  }

  /** At the end, this passes the newline that the last line lacks, if it does. */
  advance(): void {
    if (this.byte !== END) this.moveTo(this.index + 1);
    else if (!this.isPastLastLine) {
      this.chunkStart++;
      this.lastByte = NEWLINE;
    }
  }

  /** `index` is in the chunk, or just past it. */
  moveTo(index: number): void {
    this.index = index;
    this.byte = index < this.chunk.length ? this.chunk[index] : this.refill();
  }

  skipWhile(matches: (byte: number) => boolean): void {
    while (matches(this.byte)) this.advance();
  }

  skipByteOrderMark(): void {
    if (this.byte !== UTF8_BOM[0] || !readRange(this.data, 0, UTF8_BOM.length).equals(UTF8_BOM)) return;
    this.textStart = UTF8_BOM.length;
    while (this.offset < this.textStart) this.advance();
  }

  /** The bytes from `start` up to the current offset. */
  since(start: number): Buffer {
    return start >= this.chunkStart
      ? this.chunk.subarray(start - this.chunkStart, this.index)
      : readRange(this.data, start, this.offset - start);
  }

  /** Of an offset that this stream has been at. */
  positionOf(offset: number): Position {
    const reached = seek(this.data, { offset });
    if (reached.offset < offset) return { ...reached, line: reached.line + 1, lineStart: reached.offset };
    return { ...reached, lineStart: Math.max(reached.lineStart, this.textStart) };
  }

  private refill(): number {
    this.lastByte = this.chunk.at(-1) ?? this.lastByte;
    this.chunkStart += this.chunk.length;
    this.chunk = this.chunks.next().value ?? NO_DATA;
    this.index = 0;
    return this.chunk.length > 0 ? this.chunk[0] : END;
  }
}
