// Channels with a name at both ends: events, queues, tasks, and calls between processes.
import type { SymbolView } from "../../model/snapshot.js";
import { TYPE_KINDS } from "../bindings.js";
import { type Call, Closure, chainOf, each, HOLE, Namespace, Opaque, type Value } from "../evaluation/values.js";
import { symbolOf } from "../routing/handlers.js";
import { type LinkRule, type Links, placeOfArgument } from "./links.js";

export interface End {
  /** The names of the calls, decorators or annotations. */
  calls: RegExp;
  /** Matches the names of the receiver's chain, with dots between. */
  on?: RegExp;
  /** The names on the channel. By default they are in the first argument. */
  names?(call: Call, links: Links): Value;
  /** Each receiving object is a channel of its own, as an emitter is. */
  perObject?: boolean;
}

/** The sender uses what the receiver runs. */
export function sends(channel: string, end: End): LinkRule {
  return signals(channel, end, false);
}

/** What runs is the function that is annotated or given last, or else the code around the call. */
export function receives(channel: string, end: End): LinkRule {
  return signals(channel, end, true);
}

function signals(channel: string, { calls, on, names, perObject }: End, isReceiver: boolean): LinkRule {
  return {
    call(call, links) {
      if (!calls.test(call.name) || (on && !on.test(receiverText(call)))) return;
      const given = each(names ? names(call, links) : call.args.list[0]);
      for (const name of given.filter((one) => typeof one === "string")) {
        if (!name || name.includes(HOLE)) continue;
        const handler = isReceiver ? links.destination(handlerOf(call, links) ?? call.file) : undefined;
        const owner = perObject ? ownerOf(call.receiver, links) : undefined;
        links.signal(placeOfArgument(call, 0), { channel, name, handler, owner });
      }
    },
  };
}

function receiverText({ receiver }: Call): string {
  return chainOf(receiver)
    .map(({ name }) => name)
    .reverse()
    .join(".");
}

function handlerOf(call: Call, links: Links): SymbolView | undefined {
  const given = call.annotates ?? call.args.list.slice(1).findLast((value) => symbolOf(links.evaluator, value));
  const symbol = symbolOf(links.evaluator, given);
  return symbol && (call.annotates || /^(function|method)$/.test(symbol.kind)) ? symbol : links.symbolAround(call);
}

/** An object goes by the class of the repo that it is rooted in, or else by the top-level variable that holds it. */
function ownerOf(value: Value, links: Links): string {
  const { code, types } = links;
  const type = types.of(value, links.file);
  const root =
    type && TYPE_KINDS.includes(type.kind) ? code.ancestry(type).findLast(({ kind }) => kind === "class") : undefined;
  if (root) return `${root.path} ${root.name}`;
  if (!(value instanceof Opaque)) return "";
  const variable = value.args ? value.place && links.symbolAround(value.place) : symbolOf(links.evaluator, value);
  const isShared = variable && variable.parent < 0 && /^(constant|variable)$/.test(variable.kind);
  return isShared ? `${variable.path} ${variable.name}` : "";
}

/** The name of the function or class that a decorator stands on. */
export function annotatedName({ annotates }: Call): string | undefined {
  return annotates instanceof Closure || annotates instanceof Namespace ? annotates.expr?.name : undefined;
}

/** A call on a class, or a function that is given an object, that runs one of its methods later, as enqueuing a job does. */
export function runs(calls: RegExp, method: string): LinkRule {
  return {
    call(call, links) {
      if (!calls.test(call.name)) return;
      const type = links.types.of(chainOf(call.receiver).at(-1) ?? call.receiver ?? call.args.list[0], call.file);
      const target = type && links.types.member(type, method);
      if (target) links.add(call, target);
    },
  };
}
