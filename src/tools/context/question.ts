import { findDefinitions, isUnder, symbolAtLine } from "../../graph/lookup.js";
import { languageOfPath } from "../../languages/registry.js";
import { GraftError, type Refusal } from "../../model/errors.js";
import type { Snapshot } from "../../model/snapshot.js";
import { filesEndingLike } from "../../rank/mentions.js";
import type { Question } from "../../rank/rank.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isRefusal, type PathSubject, subjectAt } from "../graph/subjects.js";

export interface MapArguments {
  query?: string;
  focus?: string | string[];
  path?: string;
}

/** What the arguments ask for. */
export interface Request {
  scope: string;
  /** Undefined for an overview. */
  question?: Question;
  refused: Refusal[];
  notes: string[];
}

/** A name with more definitions is a common word, and what uses them all is no neighbourhood. */
const MOST_DEFINITIONS = 8;
const MAX_PATH_LENGTH = 1000;

/** Tells a path and a symbol from a task in words. Throws `NOT_FOUND` with the nearest paths. */
export function understand(workspace: Workspace, snapshot: Snapshot, args: MapArguments): Request {
  const request: Request = { scope: "", refused: [], notes: [] };
  const question: Question = { focus: [], leading: [], symbols: [] };
  const allowed = (subject: PathSubject | Refusal): subject is PathSubject => {
    if (isRefusal(subject)) request.refused.push(subject);
    return !isRefusal(subject);
  };
  const focusOn = (subject: PathSubject | Refusal) => {
    if (!allowed(subject)) return;
    question.focus = question.focus.concat(subject.files);
    if (subject.kind === "file") question.leading.push(subject.files[0]);
    if (subject.files.length === 0) request.notes.push(`not indexed, so no focus: ${subject.path}`);
  };

  if (args.path?.trim()) {
    const subject = subjectAt(workspace, snapshot, args.path);
    if (!allowed(subject)) return { ...request, scope: subject.path, question };
    request.scope = subject.path;
  }
  const focus = [args.focus ?? []].flat();
  for (const path of focus) focusOn(subjectAt(workspace, snapshot, path));

  const query = args.query?.trim() ?? "";
  const single = query !== "" && query.length <= MAX_PATH_LENGTH && !/[\n\0]/.test(query);
  const [, path, line] = /^(.*?)(?::(\d+)(?::\d+)?)?$/s.exec(single ? query : "")!;
  const named = single ? findDefinitions(snapshot, query.replace(/\(\)$/, ""), { path: request.scope }) : [];
  const subject = single && named.length === 0 ? pathIn(workspace, snapshot, path) : undefined;
  if (!subject) {
    if (query) question.text = query;
    question.symbols = named.slice(0, MOST_DEFINITIONS);
    if (named.length > MOST_DEFINITIONS)
      request.notes.push(`${named.length} definitions have this name; graft_search lists them`);
  } else if (!isRefusal(subject) && subject.kind === "folder" && !request.scope) request.scope = subject.path;
  else {
    focusOn(subject);
    const symbol =
      line && !isRefusal(subject) && subject.kind === "file"
        ? symbolAtLine(snapshot, subject.files[0], Number(line))
        : -1;
    if (symbol >= 0) question.symbols = [symbol];
  }
  const homes = question.symbols.map((symbol) => snapshot.fileOfSymbol(symbol));
  question.focus = [...new Set([...homes, ...question.focus])];
  question.leading = [...new Set([...homes, ...question.leading])].filter((file) =>
    isUnder(snapshot.path(file), request.scope),
  );
  const asked =
    question.text !== undefined || question.focus.length + request.refused.length + request.notes.length > 0;
  return asked ? { ...request, question } : request;
}

/** What a query names if it is a path, or the ending of just one. Only what must be a path may be an unknown one. */
function pathIn(workspace: Workspace, snapshot: Snapshot, query: string): PathSubject | Refusal | undefined {
  try {
    const subject = subjectAt(workspace, snapshot, query);
    // The policy goes by names, so it would refuse a sentence that ends in one.
    if (isRefusal(subject) ? /\s/.test(query) || !/[./]/.test(query) : subject.kind === "other" && !/[./]/.test(query))
      return undefined;
    return subject;
  } catch (error) {
    if (!(error instanceof GraftError)) throw error;
    if (/\s/.test(query)) return undefined;
    const files = filesEndingLike(snapshot, query);
    if (files.length === 1) return { path: snapshot.path(files[0]), files, kind: "file" };
    if (files.length === 0 && /[/\\]/.test(query) && languageOfPath(query)) throw error;
    return undefined;
  }
}
