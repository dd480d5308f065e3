// What Python's syntax asks of an object, as calls of its special methods.
import { Op, type Term } from "../../model/terms.js";
import type { Reader } from "../reading/reader.js";

/** The member that holds the fields of a `NamedTuple` in order. */
export const FIELDS = "$fields";

export function callSpecial({ terms }: Reader, object: Term, method: string, ...args: Term[]): Term {
  return terms.call(terms.key(object, method), args);
}

export function elementOf(r: Reader, iterable: Term): Term {
  return callSpecial(r, callSpecial(r, iterable, "__iter__"), "__next__");
}

export function itemOf(r: Reader, sequence: Term, position: number): Term {
  return r.terms.derive(Op.Item, r.terms.unwrap(sequence, FIELDS), position, elementOf(r, sequence));
}
