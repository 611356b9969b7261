interface Node {
  lane: number;
  /** The index of its parent, where that is among the entries. */
  parent: number | null;
}

/**
 * Lays a ledger's entries out as branches. A child carries on in its parent's lane if nothing has come after the
 * parent there. Otherwise it takes the first lane that has been clear since the parent, so that no line runs
 * through another entry.
 */
export function layOutLanes(entries: { id: string; parent: string | null }[]): Node[] {
  const indexOf = new Map<string | null, number>(entries.map(({ id }, index) => [id, index]));
  const lastChild = new Map(entries.map(({ parent }, index) => [indexOf.get(parent), index]));
  /** The latest entry in each lane. */
  const tips: number[] = [];
  return entries.map((entry, index) => {
    const parent = indexOf.get(entry.parent) ?? null;
    const isClear = (tip: number): boolean => tip < (parent ?? index) && (lastChild.get(tip) ?? -1) < index;
    const lane = [tips.indexOf(parent ?? -1), tips.findIndex(isClear), tips.length].find(
      (each) => each >= 0,
    ) as number;
    tips[lane] = index;
    return { lane, parent };
  });
}
