// Channels on which a message's class picks its handlers: mediators, command buses and typed events.

import { positionOf } from "../../model/slice.js";
import type { SymbolView } from "../../model/snapshot.js";
import { symbolOf } from "../routing/handlers.js";
import type { LinkRule, Links } from "./links.js";

/** The message is the call's first argument or, with `onClass`, the repo's class that it is called on. */
export function sendsMessage(channel: string, calls: RegExp, onClass = false): LinkRule {
  return {
    call(call, links) {
      // A method of the repo's own is no bus, whatever its name.
      if (!calls.test(call.name) || symbolOf(links.evaluator, call.callee)) return;
      const { types, code } = links;
      const type = (onClass && types.of(call.receiver, call.file)) || types.of(call.args.list[0], call.file);
      for (const each of type ? code.ancestry(type) : []) links.signal(call, { channel, name: nameOf(each, links) });
    },
  };
}

/** Methods of this name handle the class of their first parameter. */
export function handlesMessage(channel: string, methods: RegExp): LinkRule {
  return {
    finish(links) {
      for (const symbol of links.code.symbolsOf(links.file)) {
        if (symbol.kind === "method" && methods.test(symbol.name)) addHandler(channel, symbol, links);
      }
    },
  };
}

/** So do those with one of these annotations. */
export function listensToMessage(channel: string, annotations: RegExp): LinkRule {
  return {
    call({ name, annotates }, links) {
      const method = annotations.test(name) ? symbolOf(links.evaluator, annotates) : undefined;
      if (method) addHandler(channel, method, links);
    },
  };
}

function addHandler(channel: string, method: SymbolView, links: Links): void {
  const type = links.types.ofFirstParameter(method);
  const place = { file: method.file, at: positionOf(method.line, 1) };
  if (type) links.signal(place, { channel, name: nameOf(type, links), handler: links.destination(method) });
}

function nameOf(type: SymbolView, { code }: Links): string {
  return `${type.path} ${code.qualifiedName(type)}`;
}
