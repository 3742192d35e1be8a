import { isSpace } from "./bytes.ts";

const BATCH_TOKENS = 256;

/** Reads the tokens of some bytes, a batch at a time. */
class TokenBatch {
  count = 0;
  readonly starts = new Int32Array(BATCH_TOKENS);
  readonly ends = new Int32Array(BATCH_TOKENS);
  /** FNV-1a, with its high bits folded into the low ones. */
  readonly hashes = new Int32Array(BATCH_TOKENS);

  constructor(
    readonly bytes: Buffer,
    private index: number,
  ) {}

  /** False if no token is left. */
  next(): boolean {
    const { bytes, starts, ends, hashes } = this;
    let count = 0;
    let at = this.index;
    for (; at < bytes.length && count < BATCH_TOKENS; at++) {
      const start = at;
      let hash = 0x811c9dc5 | 0;
      for (; at < bytes.length && !isSpace(bytes[at]); at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
      if (at === start) continue;
      starts[count] = start;
      ends[count] = at;
      hashes[count++] = hash ^ (hash >>> 15);
    }
    this.index = at;
    this.count = count;
    return count > 0;
  }
}

// The fields of a slot. END is where the token first ends in the text, so it is 0 only in a free slot.
const HASH = 0;
const END = 1;
const COUNT = 2;
const SLOT_SIZE = 3;
const MOST_FIRST_SLOTS = 2 ** 21;

/**
 * The tokens of a text, each with how often it occurs. A `Map` of strings takes several times the time and memory.
 * The hash only says where to look: tokens are the same if their bytes are.
 */
export class TokenBag {
  private slots: Int32Array;
  private mask: number;
  private distinct = 0;
  private left = 0;
  /** Only written, so that the compiler keeps the reads of `fetchAhead`. */
  private readonly fetched = new Int32Array(BATCH_TOKENS);

  constructor(
    private readonly text: Buffer,
    private readonly textStart: number,
  ) {
    const guess = 2 ** Math.ceil(Math.log2(1 + text.length / 4));
    this.mask = Math.min(guess, MOST_FIRST_SLOTS) - 1;
    this.slots = new Int32Array((this.mask + 1) * SLOT_SIZE);
    for (const batch = new TokenBatch(text, textStart); batch.next(); ) this.addBatch(batch);
  }

  /** Takes out every token of `bytes` that it can. Returns where the first of the others starts. */
  takeAll(bytes: Buffer): number | undefined {
    let surplus: number | undefined;
    for (const batch = new TokenBatch(bytes, 0); batch.next(); ) {
      const first = this.takeBatch(batch);
      surplus ??= first;
    }
    return surplus;
  }

  /** Where the text first has a token of which any is left. */
  firstLeft(): number | undefined {
    if (this.left === 0) return undefined;
    const { slots } = this;
    let first = this.text.length;
    for (let slot = 0; slot < slots.length; slot += SLOT_SIZE)
      if (slots[slot + COUNT] > 0) first = Math.min(first, slots[slot + END]);
    while (!this.startsToken(first)) first--;
    return first;
  }

  private addBatch(batch: TokenBatch): void {
    while (2 * (this.distinct + batch.count) > this.mask) this.grow();
    this.fetchAhead(batch);
    const { slots } = this;
    for (let token = 0; token < batch.count; token++) {
      const slot = this.slotOf(batch, token);
      if (slots[slot + COUNT]++ > 0) continue;
      slots[slot + HASH] = batch.hashes[token];
      slots[slot + END] = batch.ends[token];
      this.distinct++;
    }
    this.left += batch.count;
  }

  private takeBatch(batch: TokenBatch): number | undefined {
    this.fetchAhead(batch);
    const { slots } = this;
    let surplus: number | undefined;
    for (let token = 0; token < batch.count; token++) {
      const slot = this.slotOf(batch, token);
      if (slots[slot + COUNT] > 0) {
        slots[slot + COUNT]--;
        this.left--;
      } else surplus ??= batch.starts[token];
    }
    return surplus;
  }

  /** Waiting for memory is most of the work. In loops this short, the processor waits for many places at once. */
  private fetchAhead({ count, hashes }: TokenBatch): void {
    const { slots, mask, text, fetched } = this;
    for (let token = 0; token < count; token++)
      fetched[token] = slots[(hashes[token] & mask) * SLOT_SIZE + END];
    for (let token = 0; token < count; token++) fetched[token] = text[Math.max(0, fetched[token] - 1)];
  }

  /** The token's own slot, or else the free one that would be. */
  private slotOf({ bytes, starts, ends, hashes }: TokenBatch, token: number): number {
    const { slots, mask } = this;
    const hash = hashes[token];
    for (let place = hash & mask; ; place = (place + 1) & mask) {
      const slot = place * SLOT_SIZE;
      const end = slots[slot + END];
      if (end === 0 || (slots[slot + HASH] === hash && this.holds(end, bytes, starts[token], ends[token])))
        return slot;
    }
  }

  private holds(ownEnd: number, bytes: Buffer, start: number, end: number): boolean {
    const { text } = this;
    const shift = ownEnd - end;
    if (start + shift < this.textStart || !this.startsToken(start + shift)) return false;
    for (let at = start; at < end; at++) if (text[at + shift] !== bytes[at]) return false;
    return true;
  }

  private startsToken(offset: number): boolean {
    return offset === this.textStart || isSpace(this.text[offset - 1]);
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = 2 * this.mask + 1;
    for (let from = 0; from < old.length; from += SLOT_SIZE) {
      if (old[from + END] === 0) continue;
      let place = old[from + HASH] & mask;
      while (slots[place * SLOT_SIZE + END] !== 0) place = (place + 1) & mask;
      for (let field = 0; field < SLOT_SIZE; field++) slots[place * SLOT_SIZE + field] = old[from + field];
    }
    this.slots = slots;
    this.mask = mask;
  }
}
