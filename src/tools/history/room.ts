/** How many more items a reply may show, across all its lists. */
export interface Room {
  left: number;
}

/** The first items that there is room for. `within` may spend more room on what an item holds. */
export function take<Item>(items: readonly Item[], room: Room, within = (item: Item) => item): Item[] {
  const taken: Item[] = [];
  for (const item of items) {
    if (room.left <= 0) break;
    room.left--;
    taken.push(within(item));
  }
  return taken;
}
