/** Room for one running program. */
export interface Slot<T> {
  /** The slot's owner keeps here what it runs programs with. */
  resident?: T;
  /** Whether its last run was so short that waiting for the next request would be a large part of its time. */
  isBrisk: boolean;
  taken: number;
}

interface Turn<T> {
  readonly alone: boolean;
  start(slot: Slot<T>): void;
}

/** A few tiny runs are over before a second supervisor could start, so at first there is only one slot. */
const ONE_SLOT_FOR = { ms: 10, requests: 4 };

/** Hands out slots, first come first served. A brisk slot takes a second request, to start the moment it is free. */
export class Slots<T> {
  private readonly slots: Slot<T>[] = [{ isBrisk: false, taken: 0 }];
  private readonly queue: Turn<T>[] = [];
  private isReserved = false;
  private requests = 0;
  private openingTimer: NodeJS.Timeout | undefined;

  constructor(private readonly count: number) {}

  get first(): Slot<T> {
    return this.slots[0];
  }

  /** With `alone`, it waits until every slot is free, and none is handed out until this one is released. */
  acquire(alone: boolean): Promise<Slot<T>> {
    return new Promise((start) => {
      this.queue.push({ alone, start });
      if (++this.requests > ONE_SLOT_FOR.requests) this.openTheRest();
      else this.admit();
    });
  }

  release(slot: Slot<T>): void {
    slot.taken--;
    this.isReserved = false;
    this.admit();
  }

  private openTheRest(): void {
    while (this.slots.length < this.count) this.slots.push({ isBrisk: false, taken: 0 });
    this.admit();
  }

  private choose(alone: boolean): Slot<T> | undefined {
    if (alone) return this.slots.every(({ taken }) => taken === 0) ? this.first : undefined;
    return (
      this.slots.find(({ taken }) => taken === 0) ??
      this.slots.find(({ taken, isBrisk }) => taken === 1 && isBrisk)
    );
  }

  private admit(): void {
    while (this.queue.length > 0 && !this.isReserved) {
      const [{ alone, start }] = this.queue;
      const slot = this.choose(alone);
      if (!slot) {
        this.openingTimer ??= setTimeout(() => this.openTheRest(), ONE_SLOT_FOR.ms).unref();
        return;
      }
      this.queue.shift();
      this.isReserved = alone;
      slot.taken++;
      start(slot);
    }
  }
}
