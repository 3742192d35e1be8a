// Gathers what a problem's cases make of its validators' bounds, and names those that none reaches.
import { groupBy, remember } from "../core/async.ts";
import { type Bound, joinBounds } from "../core/bounds.ts";
import { inNaturalOrder } from "../core/text.ts";

type BoundsByGroup = Map<string, Bound>;

function describe({ name, side, value }: Bound, groups: readonly string[]): string {
  if (side === "feature") return `no case has the feature "${name}"`;
  const place = groups.length > 0 ? ` of ${groups.join(" or ")}` : "";
  const bound = `${side === "min" ? "lower" : "upper"} bound${value === undefined ? "" : `, ${value}`}`;
  return `no case${place} has ${name} at its ${bound}`;
}

/** Groups with different values of a bound are reported apart, unless it varies within a group. */
function unreachedAmong(byGroup: BoundsByGroup): string[] {
  const entries = [...byGroup];
  const varies = entries.some(([, { value }]) => value === undefined);
  const variants = groupBy(entries, ([, { value }]) => (varies ? "" : String(value)));
  return [...variants.values()].flatMap((variant) => {
    const bound = variant.map(([, own]) => own).reduce(joinBounds);
    const groups = variants.size > 1 ? inNaturalOrder(variant.map(([group]) => group)) : [];
    return bound.isReached ? [] : describe(bound, groups);
  });
}

export class BoundsTally {
  private readonly all = new Map<string, BoundsByGroup>();

  add(bounds: readonly Bound[], group = ""): void {
    for (const bound of bounds) {
      const byGroup = remember(this.all, `${bound.name}\n${bound.side}`, (): BoundsByGroup => new Map());
      byGroup.set(group, joinBounds(byGroup.get(group) ?? bound, bound));
    }
  }

  /** A sentence for each, in an order that does not depend on which case came first. */
  unreached(): string[] {
    return inNaturalOrder([...this.all.values()].flatMap(unreachedAmong));
  }
}
