// What a file's links rest on. A look-up seeks a name in a scope, and counts whether or not it finds anything.
import type { Facts } from "../model/facts.js";
import { hashName } from "../model/hash.js";

/** The hash of a place in which the linker looks: a file, a symbol, a module, or a resolver's answers about one. */
export type Scope = number;

/**
 * The look-ups behind one file's links, each list sorted. Scopes and names are kept apart, which takes a fraction of the
 * room of pairs: the file counts as having sought each of the names in each of the scopes.
 */
export interface FileLookups {
  scopes: Uint32Array;
  names: Uint16Array;
}

/** Looked up to list a symbol's members. It holds the symbol's name, as a name counts in every scope that a file looked into. */
export function everyMember({ symbols }: Facts, symbol: number): string {
  return `(members) ${symbols[symbol]?.name}`;
}

export function fileScope(path: string): Scope {
  return hashName(path);
}

/** Where a symbol's members stand or, with -1, the file's top level. */
export function symbolScope(path: string, { symbols }: Facts, symbol: number): Scope {
  return symbol < 0 ? fileScope(path) : hashName(`${path}\0${symbols[symbol].name}`);
}

/** What a file's functions return. Most callers never look, since they use no member of the result. */
export function resultScope(path: string): Scope {
  return hashName(`${path}\0\0`);
}

/** All declarations of a name, in any file. */
export function namesakeScope(name: string): Scope {
  return hashName(`\0${name}`);
}

export function nameKey(name: string): number {
  return hashName(name) >>> 16;
}

/** A set of look-ups in a `LookupLog`, or 0 for none. */
export type LookupSet = number;

// A set is a cell of the arena: a mark for walks, a count, and that many sets. One scope or name has a tag for its count.
const SCOPE_TAG = -1;
const NAME_TAG = -2;

/** Records look-ups. A memoized result keeps the set that it rests on, and whoever reuses the result takes the set on. */
export class LookupLog {
  #arena: Int32Array = new Int32Array(1 << 16);
  #used = 1;
  /** The sets noted by the computations under way. */
  readonly #noted: LookupSet[] = [];
  #count = 0;
  #mark = 0;
  readonly #scopes = new Map<Scope, LookupSet>();
  readonly #names = new Map<string, LookupSet>();

  scope(scope: Scope): LookupSet {
    return this.#scopes.get(scope | 0) ?? this.#leaf(this.#scopes, scope | 0, SCOPE_TAG, scope);
  }

  note(set: LookupSet): void {
    if (set !== 0) this.#noted[this.#count++] = set;
  }

  noteName(scope: LookupSet, name: string): void {
    // A prelude has no scope, as it never changes.
    if (scope === 0) return;
    this.#noted[this.#count++] = scope;
    this.#noted[this.#count++] = this.#names.get(name) ?? this.#leaf(this.#names, name, NAME_TAG, nameKey(name));
  }

  /** Starts a computation. Pass the result to `close`. */
  open(): number {
    return this.#count;
  }

  /** The set of all that was noted since `start`, which stays noted. */
  close(start: number): LookupSet {
    const noted = this.#noted;
    const end = this.#count;
    if (end - start < 2) return end > start ? noted[start] : 0;
    const cell = this.#used;
    const arena = this.#roomFor(2 + end - start);
    const mark = ++this.#mark;
    let at = cell + 2;
    for (let i = start; i < end; i++) {
      if (arena[noted[i]] === mark) continue;
      arena[noted[i]] = mark;
      arena[at++] = noted[i];
    }
    this.#count = start + 1;
    if (at === cell + 3) return noted[start];
    arena[cell + 1] = at - cell - 2;
    this.#used = at;
    noted[start] = cell;
    return cell;
  }

  /** Lists all that was noted, and starts afresh. */
  take(): FileLookups {
    const arena = this.#arena;
    const pending = this.#noted;
    const mark = ++this.#mark;
    const scopes: number[] = [];
    const names: number[] = [];
    for (let count = this.#count; count > 0; ) {
      const cell = pending[--count];
      if (arena[cell] === mark) continue;
      arena[cell] = mark;
      const size = arena[cell + 1];
      if (size < 0) (size === SCOPE_TAG ? scopes : names).push(arena[cell + 2]);
      for (let at = cell + 2, end = at + size; at < end; at++)
        if (arena[arena[at]] !== mark) pending[count++] = arena[at];
    }
    this.#count = 0;
    return { scopes: new Uint32Array(scopes).sort(), names: new Uint16Array(names).sort() };
  }

  #leaf<Key>(known: Map<Key, LookupSet>, key: Key, tag: number, hash: number): LookupSet {
    const cell = this.#used;
    const arena = this.#roomFor(3);
    arena[cell + 1] = tag;
    arena[cell + 2] = hash;
    this.#used += 3;
    known.set(key, cell);
    return cell;
  }

  #roomFor(count: number): Int32Array {
    if (this.#used + count > this.#arena.length) {
      const larger = new Int32Array((this.#used + count) * 2);
      larger.set(this.#arena);
      this.#arena = larger;
    }
    return this.#arena;
  }
}

/** The look-ups that give something else than they did. */
export class ChangedLookups {
  /** By scope: the keys of the names, or undefined for any name. */
  readonly #scopes = new Map<Scope, Set<number> | undefined>();

  add(scope: Scope, name: string): void {
    if (!this.#scopes.has(scope)) this.#scopes.set(scope, new Set());
    this.#scopes.get(scope)?.add(nameKey(name));
  }

  addScope(scope: Scope): void {
    this.#scopes.set(scope, undefined);
  }

  /** Whatever changed in `part` changed in `whole` too. */
  spread(part: Scope, whole: Scope): void {
    if (!this.#scopes.has(part)) return;
    const [names, others] = [this.#scopes.get(part), this.#scopes.has(whole) ? this.#scopes.get(whole) : []];
    this.#scopes.set(whole, names && others && new Set([...names, ...others]));
  }

  get scopes(): Scope[] {
    return [...this.#scopes.keys()];
  }

  /** Whether it matters to a file that looked into `scope`, which is one of `scopes`, and sought `names`. */
  affects(scope: Scope, names: Uint16Array): boolean {
    const changed = this.#scopes.get(scope);
    return !changed || names.some((name) => changed.has(name));
  }
}
