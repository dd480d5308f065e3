import { denotes, NOTHING, OPERANDS, Op, Operand, TERM_STRIDE, type Term, UNKNOWN } from "../../model/terms.js";
import { unmask } from "./mask.js";
import { PLACEHOLDER, TermTable } from "./term-table.js";

const OPEN = -1;
/** A term that rests on a longer chain of others is not worth the stack that it would take. */
const MAX_DEPTH = 1000;

/** What a term stands for, past any placeholders. */
export function follow(terms: TermTable, term: Term): Term {
  let current = term;
  for (let hops = 0; terms.op(current) === PLACEHOLDER; hops++) {
    if (hops > MAX_DEPTH) return UNKNOWN;
    current = terms.operand(current, 1);
  }
  return current;
}

/** Copies the terms that are asked for, and no others, into a table without placeholders or repeats. */
export function createPruner(source: TermTable) {
  const kept = new TermTable();
  const copies = new Int32Array(source.count);
  const nameCopies = new Int32Array(source.names.length).fill(-1);
  let depth = 0;

  function keep(original: Term): Term {
    const term = follow(source, original);
    if (term <= NOTHING) return term;
    const op = source.op(term) as Op;
    // A term met again inside itself needs its number before its operands have theirs.
    if (copies[term] === OPEN) copies[term] = kept.unique(op);
    if (copies[term] !== 0) return copies[term];
    if (depth > MAX_DEPTH) return UNKNOWN;

    copies[term] = OPEN;
    depth++;
    const shape = OPERANDS[op];
    const a = copyOperand(shape[0], source.operand(term, 1));
    const b = copyOperand(shape[1], source.operand(term, 2));
    const c = copyOperand(shape[2], source.operand(term, 3));
    depth--;

    let copy = copies[term];
    if (copy !== OPEN) kept.rows.set([op, a, b, c], copy * TERM_STRIDE);
    else if (op === Op.Local && !denotes(kept.op(a) as Op)) copy = a;
    else copy = op === Op.TypeParameter ? kept.unique(op, a, b, c) : kept.make(op, a, b, c);
    copies[term] = copy;
    return copy;
  }

  function copyOperand(kind: Operand | undefined, value: number): number {
    if (kind === Operand.Term) return keep(value);
    if (kind !== Operand.Name) return value;
    if (nameCopies[value] < 0) nameCopies[value] = kept.name(unmask(source.names[value]));
    return nameCopies[value];
  }

  return { keep, result: () => ({ terms: kept.rows.slice(0, kept.count * TERM_STRIDE), names: kept.names }) };
}
