import { mix } from "../../model/hash.js";
import { NOTHING, Op, OUTSIDE, type ParameterFlag, TERM_STRIDE, type Term, UNKNOWN } from "../../model/terms.js";

/** Stands for operand a once that is known. It never reaches `Facts`. */
export const PLACEHOLDER = -1;
/** A wider union tells the linker little, and data files have thousands of items. */
const MAX_UNION = 64;

export interface Parameter {
  type: Term;
  flag: ParameterFlag;
}

/** Builds terms. Equal terms get the same number, so a number can stand for an expression, as narrowing needs. */
export class TermTable {
  rows = new Int32Array(256 * TERM_STRIDE);
  count = 0;
  readonly names: string[] = [];
  readonly #nameIds = new Map<string, number>();
  #slots = new Int32Array(512);

  constructor() {
    for (const op of [Op.Unknown, Op.Outside, Op.Nothing]) this.unique(op);
  }

  op(term: Term): Op | typeof PLACEHOLDER {
    return this.rows[term * TERM_STRIDE];
  }

  /** Operand 1, 2 or 3. */
  operand(term: Term, position: number): number {
    return this.rows[term * TERM_STRIDE + position];
  }

  /** Only for terms made by `unique`. */
  setOperand(term: Term, position: number, value: number): void {
    this.rows[term * TERM_STRIDE + position] = value;
  }

  name(text: string): number {
    let id = this.#nameIds.get(text);
    if (id === undefined) {
      id = this.names.push(text) - 1;
      this.#nameIds.set(text, id);
    }
    return id;
  }

  make(op: Op, a = 0, b = 0, c = 0): Term {
    if (this.count * 2 > this.#slots.length) this.#rehash();
    const slot = this.#slotOf(op, a, b, c);
    this.#slots[slot] ||= this.unique(op, a, b, c);
    return this.#slots[slot];
  }

  /** A term that equals no other, whose operands may still change. */
  unique(op: Op | typeof PLACEHOLDER, a = 0, b = 0, c = 0): Term {
    const at = this.count * TERM_STRIDE;
    if (at === this.rows.length) {
      const rows = new Int32Array(at * 4);
      rows.set(this.rows);
      this.rows = rows;
    }
    const { rows } = this;
    rows[at] = op;
    rows[at + 1] = a;
    rows[at + 2] = b;
    rows[at + 3] = c;
    return this.count++;
  }

  /** A term to be used now and given its meaning later by `fill`. */
  placeholder(): Term {
    return this.unique(PLACEHOLDER);
  }

  fill(placeholder: Term, term: Term): Term {
    this.setOperand(placeholder, 1, term);
    return term;
  }

  list(items: readonly Term[]): Term {
    let chain = UNKNOWN;
    for (let i = items.length - 1; i >= 0; i--) chain = this.make(Op.List, items[i], chain);
    return chain;
  }

  union(items: readonly Term[]): Term {
    const kept: Term[] = [];
    for (const item of items) if (item !== NOTHING && kept.length < MAX_UNION && !kept.includes(item)) kept.push(item);
    return kept.length > 1 ? this.make(Op.Union, this.list(kept)) : (kept[0] ?? NOTHING);
  }

  /** `term`, or `fallback` where the linker cannot evaluate it. */
  first(term: Term, fallback: Term): Term {
    return term === UNKNOWN || fallback === UNKNOWN ? term || fallback : this.make(Op.First, term, fallback);
  }

  member(object: Term, name: string): Term {
    return this.make(Op.Member, object, this.name(name));
  }

  key(object: Term, name: string): Term {
    return object <= NOTHING ? UNKNOWN : this.make(Op.Key, object, this.name(name));
  }

  literal(text: string): Term {
    return this.make(Op.Literal, this.name(text));
  }

  unwrap(object: Term, name: string): Term {
    return object === UNKNOWN ? UNKNOWN : this.make(Op.Unwrap, object, this.name(name));
  }

  call(callee: Term, args: readonly Term[] = [], typeArguments: readonly Term[] = []): Term {
    return callee === UNKNOWN ? UNKNOWN : this.make(Op.Call, callee, this.list(args), this.list(typeArguments));
  }

  /** An instance of the type that `named` denotes. */
  type(named: Term, typeArguments: readonly Term[] = []): Term {
    return named <= OUTSIDE ? named : this.make(Op.Type, named, this.list(typeArguments));
  }

  /** An instance of a type of the prelude. */
  builtin(name: string, ...typeArguments: Term[]): Term {
    return this.type(this.make(Op.Builtin, this.name(name)), typeArguments);
  }

  function(parameters: readonly Parameter[], returns: Term, typeParameters: readonly Term[] = []): Term {
    let chain = UNKNOWN;
    for (let i = parameters.length - 1; i >= 0; i--) {
      chain = this.make(Op.Parameter, parameters[i].type, chain, parameters[i].flag);
    }
    return this.make(Op.Function, chain, returns, this.list(typeParameters));
  }

  record(entries: readonly (readonly [string, Term])[], spreads: readonly Term[] = []): Term {
    let chain = UNKNOWN;
    // Built in order, so that the last entry of a name comes first.
    for (const [name, term] of entries) chain = this.make(Op.Entry, term, chain, this.name(name));
    return this.make(Op.Record, chain, this.list(spreads));
  }

  /** `items` in order, with the members of the prelude's sequence type `sequence`. */
  tuple(items: readonly Term[], sequence?: string): Term {
    const members = sequence ? this.builtin(sequence, this.union(items)) : OUTSIDE;
    return items.length > MAX_UNION ? members : this.make(Op.Tuple, this.list(items), members);
  }

  /** `operation` on `subject`, unless that is unknown. */
  derive(op: Op, subject: Term, b = 0, c = 0): Term {
    return subject === UNKNOWN ? UNKNOWN : this.make(op, subject, b, c);
  }

  #slotOf(op: number, a: number, b: number, c: number): number {
    const { rows } = this;
    const slots = this.#slots;
    const hash = mix(mix(mix(op * 7919, a), b), c);
    for (let slot = (hash ^ (hash >>> 15)) & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const at = slots[slot] * TERM_STRIDE;
      if (at === 0 || (rows[at] === op && rows[at + 1] === a && rows[at + 2] === b && rows[at + 3] === c)) return slot;
    }
  }

  #rehash(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 4);
    for (let slot = 0; slot < old.length; slot++) {
      const at = old[slot] * TERM_STRIDE;
      if (at !== 0)
        this.#slots[this.#slotOf(this.rows[at], this.rows[at + 1], this.rows[at + 2], this.rows[at + 3])] = old[slot];
    }
  }
}
