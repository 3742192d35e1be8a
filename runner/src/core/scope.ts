/**
 * Owns files, leases and other resources until it is disposed, usually by `using`. A function that makes
 * one takes its owner as an argument. This is the part of `DisposableStack` that we need; Node 20 lacks it.
 */
export class Scope implements Disposable {
  private cleanups: (() => void)[] = [];
  private isDisposed = false;

  /** Once the scope has ended, as when a concurrent task has failed, `cleanup` runs at once. */
  defer(cleanup: () => void): void {
    if (this.isDisposed) cleanup();
    else this.cleanups.push(cleanup);
  }

  use<T extends Disposable>(resource: T): T {
    this.defer(() => resource[Symbol.dispose]());
    return resource;
  }

  /** Hands all that it owns to a new scope. */
  move(): Scope {
    const heir = new Scope();
    heir.cleanups = this.cleanups.splice(0);
    return heir;
  }

  [Symbol.dispose](): void {
    this.isDisposed = true;
    for (const cleanup of this.cleanups.splice(0).reverse()) cleanup();
  }
}
