import { EVERY_NAME, RefKind } from "../../model/facts.js";
import { UNKNOWN } from "../../model/terms.js";
import { lookUp, member, see, seeAll, seeNames } from "../classes/names.js";
import { descendantsOfKind } from "../reading/nodes.js";
import type { Handler, Reader } from "../reading/reader.js";
import { Space } from "../reading/scopes.js";
import { findGaps, readGaps, readSequence } from "./gaps.js";
import { QUALIFIER, readName } from "./names.js";
import { referToPasted } from "./pasting.js";
import { exportUsing, namespaceTerm, startState, stateOf } from "./state.js";
import { looksLikeMacro } from "./tokens.js";

export function readFile(r: Reader, isC: boolean): void {
  const state = startState(r, isC, findGaps(r.tree));
  see(r, namespaceTerm(r));
  readSequence(r, 0);
  readGaps(r, r.tree.source.length);
  referToPasted(r);
  r.packageName = [...state.listed].sort().join(" ");
}

export const NAMESPACE_HANDLERS: Record<string, Handler> = {
  sequence: (r, node) => void readSequence(r, node),
  include: (r, node) => {
    const path = r.tree.child(node, "path");
    r.import(r.tree.text(path).replaceAll('"', ""), path);
    return UNKNOWN;
  },
  namespace: (r, node) => {
    const { tree } = r;
    const state = stateOf(r);
    const { namespace, isAnonymous } = state;
    const parts = descendantsOfKind(r.tree, tree.child(node, "name"), "namespace_identifier");
    state.isAnonymous ||= parts.length === 0;
    r.scopes.enter();
    // What an inline namespace holds is as well the outer one's, so it is read as only that.
    const isInline = tree.has(node, "inline");
    for (const part of isInline ? parts : []) exportUsing(r, tree.text(part), namespaceTerm(r));
    for (const part of isInline ? [] : parts) {
      if (looksLikeMacro(tree.text(part))) r.reference(lookUp(r, part, Space.Value), part, RefKind.Read);
      state.namespace += `${tree.text(part)}.`;
      state.listed.add(state.namespace);
      state.opened.add(tree.text(part));
      see(r, namespaceTerm(r));
    }
    r.visitField(node, "body");
    r.scopes.leave();
    Object.assign(state, { namespace, isAnonymous });
    return UNKNOWN;
  },
  "namespace.alias": (r, node) => {
    const name = r.tree.text(r.tree.child(node, "name"));
    const target = descendantsOfKind(r.tree, r.tree.last(node), "namespace_identifier").reduce(
      (outer, part) => (outer ? member(r, outer, r.tree.text(part), QUALIFIER) : lookUp(r, part, QUALIFIER)),
      UNKNOWN,
    );
    seeNames(r, [[name, target]]);
    exportUsing(r, name, target);
    return UNKNOWN;
  },
  using: (r, node) => {
    const { tree } = r;
    const isWhole = tree.has(node, "namespace") || tree.has(node, "enum");
    const { term, last } = readName(r, tree.last(node), isWhole ? QUALIFIER : Space.Any);
    if (!tree.has(node, "namespace")) r.reference(term, last, RefKind.Import);
    if (stateOf(r).record >= 0) return UNKNOWN;
    if (isWhole) seeAll(r, [term]);
    else seeNames(r, [[tree.text(last), term]]);
    exportUsing(r, isWhole ? EVERY_NAME : tree.text(last), term);
    return UNKNOWN;
  },
};
