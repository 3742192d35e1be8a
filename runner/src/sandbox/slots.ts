/** Room for one running program. */
export interface Slot<T> {
  /** The slot's owner keeps here what it runs programs with. */
  resident?: T;
  /** Whether its last run was so short that waiting for the next request would be a large part of its time. */
  isBrisk: boolean;
  taken: number;
}

/** A request's place in the queue. */
export interface Ticket {
  readonly number: number;
  /** It waits until every slot is free, and none is handed out until its own is released. */
  readonly alone: boolean;
}

interface Turn<T> {
  readonly ticket: Ticket;
  start(slot: Slot<T>): void;
}

/** So many brisk runs are over before a second supervisor could start, so at first there is only one slot. */
const TICKETS_FOR_ONE_SLOT = 4;
const MOST_IN_A_SLOT = 16;
const MOST_EXTRA_WIDTH = 28;

/** Hands out slots, first come first served. A brisk slot takes more requests, each to start the moment it is free. */
export class Slots<T> {
  private readonly slots: Slot<T>[] = [{ isBrisk: true, taken: 0 }];
  private readonly queue: Turn<T>[] = [];
  private isReserved = false;
  private tickets = 0;
  /** At first enough to open every slot, if there is that much work. */
  private extraWidth = TICKETS_FOR_ONE_SLOT;

  constructor(private readonly count: number) {}

  get first(): Slot<T> {
    return this.slots[0];
  }

  /**
   * How many requests to keep under way: two for each slot, so that the next is ready the moment one is free, and more
   * while runs are brisk. It grows slowly and shrinks fast, as a long queue of slow runs delays the news of a failure.
   */
  get width(): number {
    return 2 * this.count + Math.floor(this.extraWidth);
  }

  ticket(alone: boolean): Ticket {
    return { number: ++this.tickets, alone };
  }

  /** A ticket that is used again keeps its place. */
  acquire(ticket: Ticket): Promise<Slot<T>> {
    return new Promise((start) => {
      const place = this.queue.findLastIndex((turn) => turn.ticket.number < ticket.number) + 1;
      this.queue.splice(place, 0, { ticket, start });
      if (ticket.number > TICKETS_FOR_ONE_SLOT || !this.first.isBrisk) this.openTheRest();
      this.admit();
    });
  }

  release(slot: Slot<T>, wasBrisk: boolean): void {
    slot.taken--;
    slot.isBrisk = wasBrisk;
    this.extraWidth = wasBrisk ? Math.min(this.extraWidth + 0.5, MOST_EXTRA_WIDTH) : this.extraWidth / 2;
    this.isReserved = false;
    this.admit();
  }

  private openTheRest(): void {
    while (this.slots.length < this.count) this.slots.push({ isBrisk: false, taken: 0 });
  }

  private choose(alone: boolean): Slot<T> | undefined {
    if (alone) return this.slots.every(({ taken }) => taken === 0) ? this.first : undefined;
    let best: Slot<T> | undefined;
    for (const slot of this.slots)
      if ((slot.taken === 0 || slot.isBrisk) && slot.taken < (best?.taken ?? MOST_IN_A_SLOT)) best = slot;
    return best;
  }

  private admit(): void {
    while (this.queue.length > 0 && !this.isReserved) {
      const { ticket, start } = this.queue[0];
      const slot = this.choose(ticket.alone);
      if (!slot) return;
      this.queue.shift();
      this.isReserved = ticket.alone;
      slot.taken++;
      start(slot);
    }
  }
}
