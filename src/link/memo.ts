/** A chain of terms that lean on one another is cut here, well within the stack. */
const MAX_DEPTH = 250;

/** A result that is being worked out, or that rests on one that is. */
class Provisional<T> {
  constructor(
    /** The depth of the outermost unfinished computation that it rests on. */
    readonly depth: number,
    public result: T,
    readonly before: Cyclic<T> | undefined,
  ) {}
}

/** Part of a cycle. `fromOutside` is its result when the cycle is entered here. */
class Cyclic<T> {
  constructor(readonly fromOutside: T | undefined) {}
}

export type Table<T> = (T | Provisional<T> | Cyclic<T> | undefined)[];

/**
 * Remembers results, and ends cycles by giving a term that is met inside itself a fallback. What a cycle's terms come to
 * depends on where it was entered, so those results are reused only from the same entry. A file's links are then the
 * same whichever files were linked before it, and an incremental index equals a cold one.
 */
export class Memo {
  #depth = 0;
  #restsOn = MAX_DEPTH;
  #cyclesOpen = 0;
  /** The marks of the computations under way, by depth. */
  readonly #unfinished = Array.from(
    { length: MAX_DEPTH },
    (_, depth) => new Provisional<unknown>(depth, undefined, undefined),
  );
  readonly #tables: Table<unknown>[] = [];
  readonly #keys: number[] = [];

  get<T, Owner>(table: Table<T>, key: number, fallback: T, owner: Owner, compute: (owner: Owner, key: number) => T): T {
    const known = table[key];
    let before: Cyclic<T> | undefined;
    if (known !== undefined) {
      if (known instanceof Provisional) {
        this.#restsOn = Math.min(this.#restsOn, known.depth);
        return known.result;
      }
      if (!(known instanceof Cyclic)) return known;
      if (this.#cyclesOpen === 0 && known.fromOutside !== undefined) return known.fromOutside;
      before = known;
    }
    if (this.#depth >= MAX_DEPTH) {
      this.#restsOn = 0;
      return fallback;
    }

    const depth = this.#depth++;
    const outerRestsOn = this.#restsOn;
    const mark = this.#keys.length;
    this.#restsOn = MAX_DEPTH;
    this.#unfinished[depth].result = fallback;
    table[key] = this.#unfinished[depth] as Provisional<T>;
    if (before) this.#cyclesOpen++;
    const result = compute(owner, key);
    if (before) this.#cyclesOpen--;
    this.#depth--;

    const restsOn = this.#restsOn;
    if (restsOn < depth) {
      table[key] = new Provisional(restsOn, result, before);
      this.#tables.push(table);
      this.#keys.push(key);
    } else {
      table[key] = restsOn === depth ? new Cyclic(result) : result;
      this.#forgetSince(mark);
    }
    this.#restsOn = restsOn < depth ? Math.min(restsOn, outerRestsOn) : outerRestsOn;
    return result;
  }

  #forgetSince(mark: number): void {
    while (this.#keys.length > mark) {
      const table = this.#tables.pop()!;
      const key = this.#keys.pop()!;
      table[key] = (table[key] as Provisional<unknown>).before ?? new Cyclic(undefined);
    }
  }
}
