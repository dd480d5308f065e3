// What a file's slice must hold. It is cut before anyone knows which frameworks the repo uses, so this is for all.
import { Cue, type Cues } from "../languages/slicing/seeds.js";
import { memoize } from "../model/collections.js";
import type { Watches } from "./framework.js";
import { LINK_WATCHES } from "./links/watches.js";
import { FRAMEWORKS } from "./registry.js";

/** A call that is named for an HTTP method, which is the first group. */
export const VERB_CALL =
  /^\$?(get|post|put|patch|delete|del|head|options)(?:_?json|Form|File|For(?:Object|Entity|Location)|(?:String|Stream|FromJson|AsJson)?Async)?$/i;
/** Any other call that sends its URL a request, or builds one. */
export const CLIENT_CALL =
  /^(?:\$|use|useLazy|o)?fetch$|^(axios|ky|got|ajax|useSWR\w*|sendBeacon|EventSource|WebSocket|inject|json|call|exchange|uri|multipart|goto|visit|href|action|urlopen|xhr|RequestLine|HttpRequestMessage)$|^_*(?:[a-z]+_?)?(request|fetch|api)(?:er|WithContext|Async|_?json|_?call)?$|^NewRequest/i;
export const CLIENT_RECEIVER = /client|api|http|axios|request|agent|^ky$|^\$?this$/i;

const URL_TEXT =
  /[a-zA-Z@$#]{0,3}["'`]+(?:[$#]?\{[^}\s]*\}|\$[\w>-]+|%[sv]|[A-Z]{3,7} +|https?:\/\/(?:localhost|127\.0\.0\.1)[^/\s]*)?\/[\w{:$*<%#]/y;
const VERB_RECEIVER =
  /(client|api|http|axios|request|agent|app|rout|server|fastify|group|\bky|\$this)\w*(\(\))?\W{1,30}$/i;
const ROUTER_PARAMETER =
  /\b(app|router|fastify|mux)\b|Router|Route(Group)?Builder|gin\.Engine|echo\.(Echo|Group)|fiber\.App|ServeMux|ServiceConfig|WebApplication/;

export function cuesFor(family: string, source: string): Cues {
  const fitting = (LINK_WATCHES[family] ?? []).flatMap(({ where }, row) => (where.test(source) ? row : []));
  return cuesOf([family, ...fitting].join(" "));
}

/** Takes a family and then rows of its `LINK_WATCHES`. */
const cuesOf = memoize((key: string): Cues => {
  const [family, ...rows] = key.split(" ");
  const links = rows.map((row) => LINK_WATCHES[family][Number(row)]);
  const watched: Watches[] = FRAMEWORKS.flatMap(
    ({ families, watches }) => (families.includes(family) && watches) || [],
  );
  watched.push(...links);
  const texts = links.flatMap(({ texts }) => (texts ? `["'\x60](?:${texts.source})["'\x60]` : []));
  const [wiring, calls] = (["wiring", "calls"] as const).map((kind) => {
    const names = watched.flatMap((each) => each[kind]?.split(" ") ?? []);
    return new RegExp(`^(${names.join("|").replaceAll("*", "\\w*")})$`);
  });
  const verbs = new RegExp(`^(${links.flatMap((each) => each.verbs?.split(" ") ?? []).join("|")})$`);
  const given = links.flatMap((each) => each.arguments?.source ?? []);
  const telling = given.length ? new RegExp(given.join("|"), "y") : undefined;
  const ofName = memoize((name: string) => {
    if (wiring.test(name)) return Cue.Wiring;
    if (calls.test(name)) return Cue.Statement;
    return VERB_CALL.test(name) || verbs.test(name) ? Cue.Verb : CLIENT_CALL.test(name) ? Cue.Client : Cue.None;
  });
  const text = new RegExp([URL_TEXT.source, ...texts].join("|"), "y");
  const isActive = links.some(({ always }) => always);
  return {
    ofName,
    text,
    receiver: VERB_RECEIVER,
    arguments: telling,
    parameters: ROUTER_PARAMETER,
    extended: /\b(Route|Routing)\.\w+$/,
    lists: /(router?|blueprint)s$|^urlpatterns$/i,
    isActive,
  };
});

/** A test that calls one of these on a page or a response sends a request that its code does not spell. */
export const BROWSING_CALLS =
  "submit click click_on click_link click_button follow follow_redirect! followingRedirects submitForm".split(" ");
