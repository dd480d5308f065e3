// What the methods of Enumerable and of Active Record's queries give, where the repo does not define them.

import { wordSet } from "../../model/spelling.js";
import { NOTHING, Op, OUTSIDE, type Term, UNKNOWN } from "../../model/terms.js";
import { ELEMENT, elementOf } from "../classes/names.js";
import type { Reader } from "../reading/reader.js";

const GIVE_ELEMENT =
  wordSet(`first last sample pop shift fetch detect min max min_by max_by [] first! last! take! sole find
  find_by find_by! find_sole_by find_or_create_by find_or_create_by! find_or_initialize_by first_or_create
  first_or_initialize create create! build instance`);
const KEEP_ELEMENTS = wordSet(`select filter reject sort sort_by reverse uniq compact shuffle drop to_a to_set lazy each
  with_index each_with_index find_each values all where not or order reorder includes preload eager_load joins left_joins
  left_outer_joins limit offset distinct group having unscoped none merge lock readonly references page per`);
const KEEP_RECEIVER = wordSet("dup clone freeze tap reload itself presence");
const YIELD_ELEMENTS = wordSet(`each each_with_index each_with_object reverse_each each_value find_each map map! collect
  flat_map filter_map with_index select select! filter reject reject! find detect find_all any? all? none? one? count sum
  sort_by min_by max_by group_by index_by partition uniq delete_if keep_if take_while drop_while to_h`);

export function collectionOf({ terms }: Reader, element: Term): Term {
  return terms.record(element > NOTHING ? [[ELEMENT, terms.make(Op.Local, element)]] : [], [OUTSIDE]);
}

/** A query also has its model's own methods, scopes among them. */
export function relationOf({ terms }: Reader, model: Term): Term {
  return model === UNKNOWN
    ? UNKNOWN
    : terms.record([[ELEMENT, terms.make(Op.Local, model)]], [terms.make(Op.Static, model), OUTSIDE]);
}

/** An item of a collection, or a record of a model. */
export function itemOf(r: Reader, source: Term): Term {
  return source <= NOTHING ? UNKNOWN : r.terms.first(elementOf(r, source), r.terms.type(source));
}

/** `block` is the value of the call's block, if it has one. */
export function resultOfBuiltin(r: Reader, receiver: Term, name: string, argumentCount: number, block?: Term): Term {
  if (block !== undefined && /^(map|collect|filter_map)$/.test(name)) return collectionOf(r, block);
  if (block !== undefined && name === "then") return block;
  if (KEEP_RECEIVER.has(name)) return receiver;
  const isSeveral = argumentCount > 0 && /^(first|last|sample|pop|shift|min|max|take)$/.test(name);
  if (KEEP_ELEMENTS.has(name) || isSeveral) return relationOf(r, itemOf(r, receiver));
  return GIVE_ELEMENT.has(name) || name.startsWith("find_by_") ? itemOf(r, receiver) : UNKNOWN;
}

/** What a method passes to its block, by position. */
export function yieldedBy(r: Reader, receiver: Term, name: string): Term[] {
  if (name === "tap" || name === "then") return [receiver];
  if (name === "reduce" || name === "inject") return [UNKNOWN, itemOf(r, receiver)];
  return YIELD_ELEMENTS.has(name) ? [itemOf(r, receiver)] : [];
}
