import type { Shard } from '../../core/settings/settings.ts';

/** Deals the items out like cards, so that every shard agrees on who has which. With no shard, it gives them all. */
export function shareOf<Item>(items: Item[], shard: Shard | undefined): Item[] {
  return shard ? items.filter((_, position) => position % shard.count === shard.index - 1) : items;
}

/** Gathers the shares of shards 1, 2, ... back into the order in which they were dealt. */
export function gathered<Item>(shares: Item[][]): Item[] {
  return shares
    .flatMap((share) => share.map((item, round) => ({ item, round })))
    .sort((one, other) => one.round - other.round)
    .map(({ item }) => item);
}
