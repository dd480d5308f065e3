// What frameworks' rules find. It names files by path, so it outlasts a renumbering of the index.

export interface Site {
  path: string;
  line: number;
  column: number;
}

/** A file, or with `symbol`, the symbol at that position among the file's. */
export interface Destination {
  path: string;
  symbol?: number;
}

/** A use that a rule knows of and the linker does not. It becomes a reference if it leads to a symbol, and an edge. */
export interface Link {
  from: Site;
  to: Destination;
  isPossible?: boolean;
}

export interface Handler extends Destination {
  /** Empty for an inline function. */
  name: string;
  startLine: number;
  endLine: number;
}

export const ANY_METHOD = "ANY";
/** In a route's pattern or a request's URL, a part that could not be worked out. */
export const UNKNOWN_PART = "{?}";

export interface Route {
  /** In upper case, or `ANY_METHOD`. */
  method: string;
  /** The whole path. A parameter is `{name}`, an optional one `{name?}`, and one that takes the rest `{name*}`. */
  pattern: string;
  /** The start of the pattern that the deployment adds, and that a client in the same process leaves out. */
  base?: string;
  framework: string;
  declared: Site;
  /** Missing where it is a library's. */
  handler?: Handler;
  /** What code may call it in place of its path. */
  name?: string;
  /** Another name, which several routes may share. */
  alias?: string;
  /** It serves a page of a front end, not data. */
  isPage?: boolean;
  /** An ending such as `.json` may follow the path. */
  takesFormat?: boolean;
}

export interface Request {
  from: Site;
  /** Empty if it is not known. */
  method: string;
  /** A path, which starts with `UNKNOWN_PART` where it is relative to an unknown base; or else a route's name. */
  target: string;
  isName?: boolean;
  /** A `link` is a browser's, and a `page` is what a front end's own router goes to. Neither is under a base URL. */
  kind?: "link" | "page";
}

/** A place that may lead to a request which was not read as one: to `target`, or with none to any route. */
export interface Lead {
  from: Site;
  target?: string;
}

/** One end of a channel on which code meets by a name, as an event's emitter and its listener do. */
export interface Signal {
  channel: string;
  name: string;
  at: Site;
  /** For the end that receives: what runs there. */
  handler?: Destination;
  /** Where each object is a channel of its own: which one this is, or empty if that is not known. */
  owner?: string;
}

/** The result of one task: the routes of the whole repo, or the requests and links of one file. */
export interface Findings {
  routes: Route[];
  requests: Request[];
  links: Link[];
  signals?: Signal[];
  leads?: Lead[];
  /** Why the task was not finished. */
  problem?: string;
}

/** The key of the task for the whole repo. That of a file's task is its path. */
export const REPO_TASK = "";
