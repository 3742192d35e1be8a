/** One end of a range that a validator checks, or one of testlib's features, over some inputs. */
export interface Bound<Value = string> {
  readonly name: string;
  readonly side: "min" | "max" | "feature";
  /** Undefined if the bound varies between inputs, as the n of k ≤ n does. */
  readonly value?: Value;
  readonly isReached: boolean;
}

/** Merges what two sets of inputs showed of the same bound. */
export function joinBounds<Value>(one: Bound<Value>, other: Bound<Value>): Bound<Value> {
  return {
    name: one.name,
    side: one.side,
    value: one.value === other.value ? one.value : undefined,
    isReached: one.isReached || other.isReached,
  };
}
