import { JudgeError } from "../core/errors.ts";
import type { Scope } from "../core/scope.ts";
import { type CacheEntry, cachedEntry, cacheFolder, type Fill, hold, MAX_REBUILDS } from "./cache.ts";

/** A cache entry in use. It is not evicted while its scope lasts, and is made again if somebody deletes it. */
export class Lease<T> {
  private renewal: Promise<void> | undefined;
  private look: Promise<CacheEntry<T> | undefined> | undefined;

  constructor(
    private current: CacheEntry<T>,
    private readonly remake: () => Promise<CacheEntry<T>>,
    scope: Scope,
  ) {
    hold(current.key, scope);
  }

  get entry(): CacheEntry<T> {
    return this.current;
  }

  /** Work during which the entry vanished proves nothing, whatever came of it, and so is done again. */
  async use<R>(work: (entry: CacheEntry<T>) => Promise<R>): Promise<R> {
    for (let rebuilds = 0; rebuilds <= MAX_REBUILDS; rebuilds++) {
      const { entry } = this;
      try {
        const outcome = await work(entry);
        if ((await this.intactEntry()) === entry) return outcome;
      } catch (error) {
        if (entry.isIntact()) throw error;
      }
      if (entry === this.current) await this.renew();
    }
    throw new JudgeError(`something keeps deleting ${cacheFolder()}; stop it, or set GRADE_CACHE_DIR`);
  }

  /** Runs that end together share one look, which is taken after them all. */
  private intactEntry(): Promise<CacheEntry<T> | undefined> {
    this.look ??= new Promise((resolve) =>
      process.nextTick(() => {
        this.look = undefined;
        resolve(this.current.isIntact() ? this.current : undefined);
      }),
    );
    return this.look;
  }

  /** Runs that find the entry gone at the same time share one rebuild. */
  private renew(): Promise<void> {
    this.renewal ??= this.remake()
      .then((entry) => {
        this.current = entry;
      })
      .finally(() => {
        this.renewal = undefined;
      });
    return this.renewal;
  }
}

/** The entry `key`, which `fill` writes whenever it is not there. */
export async function leaseEntry<T>(key: string, fill: Fill<T>, scope: Scope): Promise<Lease<T>> {
  const obtain = (): Promise<CacheEntry<T>> => cachedEntry(key, fill);
  return new Lease(await obtain(), obtain, scope);
}
