// What one call to an HTTP client says: its URL, its base and its method. Clients differ little, so none has rules of its own.
import type { Request } from "../../model/findings.js";
import { CLIENT_CALL, CLIENT_RECEIVER, VERB_CALL } from "../cues.js";
import { type Call, Closure, chainOf, HOLE, Items, Opaque, stringOf, type Value } from "../evaluation/values.js";
import { methodsIn } from "./shapes.js";

/** Stands on both sides of a route's name, in a string that holds the path of that route. */
export const NAME_MARK = "\ue001";
const URL_KEYS = ["url", "uri", "path", "endpoint", "requestUri"];
const BASE_KEYS = ["baseURL", "baseUrl", "base_url", "prefixUrl"];
const SERVER_RECEIVER = /^\$?(app|router|route|server|fastify|mux|r)$/i;
const LINK_CALL = /^(href|action|visit|goto|(permanent|Http(Response)?|Local)?Redirect(_to|Response)?)$/i;
const ABSOLUTE = new RegExp(`^(/|https?:|[${HOLE}${NAME_MARK}])`);
/** These send a request whatever they are given. */
const SENDING = /^(fetch|inject|request|call|json|exchange|uri|open|generic|New\w*Request\w*)$/;

export interface ClientCall extends Pick<Request, "method" | "kind"> {
  url: string;
}

export function clientCall(call: Call): ClientCall | undefined {
  const { name, annotates, receiver } = call;
  const verb = verbOf(call);
  const kind = kindOf(call);
  const url = verb || kind || CLIENT_CALL.test(name) ? urlIn(call) : undefined;
  if (url === undefined || (annotates && name !== verb && name !== "RequestLine")) return undefined;
  const chain = chainOf(receiver ?? call.callee);

  const [, stated, path] = /^(?:([A-Z]+) +)?(.*)/s.exec(url)!;
  // A test that builds a request for a unit's sake gives it this path for want of any.
  if (/^\/(\?|$)/.test(path) && /^(New)?Request/.test(name)) return undefined;
  // `new URI(path)` only passes its path on.
  if (receiver === undefined && /^ur[il]$/i.test(name)) return undefined;
  const isAbsolute = ABSOLUTE.test(path);
  if (kind) return isAbsolute ? { method: name === "action" ? methodOf(call, []) : "GET", url: path, kind } : undefined;
  const base = baseOf(receiver ?? call.callee);
  const isOfClient = receiver === undefined ? /^(\$|use)?(api|fetch|ky|axios)/i.test(name) : isClient(receiver);
  const isRelative = annotates || isOfClient || (path.includes("/") && (verb || base !== undefined));
  if (!isAbsolute && !isRelative) return undefined;
  const whole =
    base !== undefined && !/^https?:/.test(path) ? `${base}/${path}` : isAbsolute ? path : `${HOLE}/${path}`;
  return { method: verb ?? stated ?? methodOf(call, chain), url: whole };
}

/** As `app.get(path, () => {})` and the decorator `@app.get(path)` do. */
export function declaresRoute(call: Call, applications: readonly RegExp[]): boolean {
  const { name, receiver, args, annotates } = call;
  if (!verbOf(call) && !/^(all|on|use|route)$/.test(name)) return false;
  if (annotates) return receiver !== undefined;
  const chain = chainOf(receiver);
  const isMade = chain.some((each) => each.args && applications.some((pattern) => pattern.test(each.name)));
  const isOnServer =
    receiver === undefined || isMade || name === verbOf(call) || SERVER_RECEIVER.test(chain[0]?.name ?? "");
  return isOnServer && args.list.at(-1) instanceof Closure;
}

/** Whether a call is taken to send a request, though its URL may be unknown. */
export function sendsRequest(call: Call): boolean {
  const { name, receiver, args } = call;
  if (!args.all.length || call.annotates) return false;
  // A dotted name is a mock's to patch.
  if (receiver === undefined)
    return (verbOf(call) !== undefined || name === "fetch") && !/^\w+\./.test(urlIn(call) ?? "");
  const isOfClient =
    isClient(receiver) || (receiver instanceof Opaque ? /app$/i.test(receiver.name) : !(receiver instanceof Items));
  return isOfClient && (verbOf(call) !== undefined || SENDING.test(name));
}

/** Whether the client goes on from the URL by itself: a browser, or one that follows redirects. */
export function wanders({ name, args }: Call): boolean {
  return /^(visit|goto)$/.test(name) || /^true$/i.test(stringOf(args.option("follow", "follow_redirects")) ?? "");
}

function verbOf({ name }: Call): string | undefined {
  return VERB_CALL.exec(name)?.[1].toUpperCase().replace(/^DEL$/, "DELETE");
}

function kindOf({ name, receiver }: Call): Request["kind"] {
  const isOfRouter = /^(push|replace)$/.test(name) && /router$/i.test(chainOf(receiver)[0]?.name ?? "");
  return isOfRouter || /^navigate(To)?$/.test(name) ? "page" : LINK_CALL.test(name) ? "link" : undefined;
}

/** A client, or a request that is being built on one. Its responses and members, such as `request.headers`, are not. */
function isClient(value: Value): boolean {
  for (const { name, args } of chainOf(value)) {
    if (args && (VERB_CALL.test(name) || name === "json")) return false;
    if (args?.option(...BASE_KEYS) !== undefined) return true;
    if (CLIENT_RECEIVER.test(name)) return Boolean(args) || !/^\$?request$/.test(name);
    if (!args) return false;
  }
  return false;
}

/** The argument that is a URL, if one may be. */
export function urlIn({ args }: Call): string | undefined {
  // A body may have a key such as `url` too.
  const option = args.option(...URL_KEYS);
  if (typeof option !== "string" && !args.list.some((value) => typeof value === "string")) return undefined;
  const given = [...args.list.slice(0, 4), option].filter(isUrl);
  return (
    given.find((url) => url.includes("/") || url.includes(NAME_MARK)) ?? (isUrl(args.list[0]) ? args.list[0] : given[0])
  );
}

function isUrl(value: Value): value is string {
  return (
    typeof value === "string" &&
    /^([A-Z]+ +)?[^\s?]+(\?.*)?$/.test(value) &&
    !methodsIn(value.trim().replace(/ .*/, "/")).length
  );
}

function baseOf(client: Value): string | undefined {
  for (const { args, result } of chainOf(client)) {
    const base =
      args?.option(...BASE_KEYS) ?? (result instanceof Opaque ? result.args?.option(...BASE_KEYS) : undefined);
    if (base !== undefined) return stringOf(base) ?? HOLE;
  }
  return undefined;
}

/** From an option, an argument or an earlier call in the chain. A client that is told none makes a GET. */
function methodOf({ name, args }: Call, chain: readonly Opaque[]): string {
  const option = args.option("method", "type", "Method");
  const earlier = chain.flatMap((each) => (each.name === "method" ? each.args?.list : each.args && each.name) ?? []);
  const [stated] = methodsIn(new Items([option, ...args.list.slice(0, 3), ...earlier]));
  const hidesOptions = option !== undefined || args.list.slice(1).some((each) => each instanceof Opaque);
  return stated ?? (hidesOptions || /^(action|url|uri|path)$/i.test(name) ? "" : "GET");
}
