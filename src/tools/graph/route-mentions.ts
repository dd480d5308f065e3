// The floor under a route's callers: where its path or its name stands in text that no rule read as a request.
import type { Caller } from "../../frameworks/routing/match.js";
import { withoutBase } from "../../frameworks/routing/match.js";
import { filesThatMayHold } from "../../graph/candidates.js";
import { isUnder } from "../../graph/lookup.js";
import { routesOf } from "../../graph/routes.js";
import { isProsePath } from "../../languages/paths.js";
import { isTestPath } from "../../languages/registry.js";
import type { Route, Site } from "../../model/findings.js";
import type { Snapshot } from "../../model/snapshot.js";
import { escapeRegExp } from "../../model/spelling.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Mentions } from "./mentions.js";
import { sourceLines } from "./source-text.js";

const MOST_FILES = 30;
/** A URL may stand so many lines below the name of its call. */
const CALL_LINES = 3;
const LONGEST_LINE = 2000;
const QUOTE = "[\"'`]";
/** A value, or an expression in any syntax of templates. */
const PARAMETER = String.raw`(?:\{\{[^{}]*\}\}|<%[^%]*%>|[$#]?\{[^{}]*\}|${QUOTE} ?[+.] ?[\w$.()]+(?: ?[+.] ?${QUOTE})?|[\w:%$.@<>-]+)`;

export function routeMentions(
  workspace: Workspace,
  snapshot: Snapshot,
  route: Route,
  callers: readonly Caller[],
  scope = "",
): Mentions {
  const segments = withoutBase(route.pattern);
  const literals = segments.filter((segment) => !segment.includes("{"));
  // A literal segment beats a parameter here too.
  const words = new Set([...routesOf(snapshot).keys()].flatMap(({ pattern }) => pattern.match(/(?<=\/)[\w-]+/g) ?? []));
  const parameter = `(?!(?:${[...words, "/"].join("|")})(?![\\w-]))${PARAMETER}`;
  const path = segments.map((segment) => (segment.includes("{") ? parameter : escapeRegExp(segment))).join("/");
  const spellings = [
    // It starts a string, or follows a host, a base or an expression.
    ...(literals.length ? [String.raw`(?:${QUOTE}|[\s}(=]|/api|/v\d+|:\d+|localhost)/${path}/?(?![\w/{$-]|\.\w)`] : []),
    ...(route.name && /[\W_]/.test(route.name) ? [`${QUOTE}${escapeRegExp(route.name)}${QUOTE}`] : []),
  ];
  const files: Mentions["files"] = [];
  if (!spellings.length) return { files, tooCommon: false };

  const pattern = new RegExp(spellings.join("|"));
  const explained = new Set([
    ...snapshot.derived(explainedLines),
    ...callers.flatMap(({ request }) => linesOf(request.from)),
  ]);
  const candidates = filesThatMayHold(
    snapshot,
    [literals, route.name ? [route.name] : []].filter((each) => each.length),
  );
  const interest = (path: string) => (isTestPath(path) ? 2 : Number(isProsePath(path)));
  for (const path of candidates.filter((each) => isUnder(each, scope)).sort((a, b) => interest(a) - interest(b))) {
    const text = sourceLines(workspace, snapshot, path);
    if (typeof text === "string") continue;
    const lines = text.flatMap((line, i) =>
      line.length < LONGEST_LINE && pattern.test(line) && !explained.has(`${path}:${i + 1}`) ? i + 1 : [],
    );
    if (!lines.length) continue;
    if (files.length === MOST_FILES) return { files, tooCommon: true };
    files.push({ path, lines });
  }
  return { files, tooCommon: false };
}

/** The lines that declare some route, or request one. */
function explainedLines(snapshot: Snapshot): string[] {
  return [...routesOf(snapshot)].flatMap(([{ declared }, callers]) =>
    [declared, ...callers.map(({ request }) => request.from)].flatMap(linesOf),
  );
}

function linesOf({ path, line }: Site): string[] {
  return Array.from({ length: CALL_LINES }, (_, below) => `${path}:${line + below}`);
}
