export function groupBy<Item, Key = string>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The starts and all that they lead to, each once, breadth first. */
export function reachable<Item>(starts: Iterable<Item>, nextOf: (item: Item) => Iterable<Item> | undefined): Item[] {
  const reached = new Set(starts);
  for (const item of reached) for (const next of nextOf(item) ?? []) reached.add(next);
  return [...reached];
}

/** The value at `key`, which is computed and stored if the map has none. */
export function getOrCompute<Key, Value>(map: Map<Key, Value>, key: Key, compute: (key: Key) => Value): Value {
  let value = map.get(key);
  if (value === undefined && !map.has(key)) {
    value = compute(key);
    map.set(key, value);
  }
  return value as Value;
}

export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => getOrCompute(known, key, compute);
}

/** As `memoize`, but a result lives no longer than its key. */
export function memoizeWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key)!;
}

export function once<Value>(compute: () => Value): () => Value {
  const remembered = memoize<void, Value>(compute);
  return () => remembered();
}

export function byPathAndLine(a: { path: string; line: number }, b: { path: string; line: number }): number {
  return a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1;
}
