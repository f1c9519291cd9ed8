/** `Map.groupBy`, which Node 20 lacks, except that items whose key is null are left out. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key | null): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== null && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
