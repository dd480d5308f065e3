// The requests that one file makes: by its own calls, through wrappers, and by the methods that its classes inherit.
import type { Findings, Lead, Request } from "../../model/findings.js";
import { Form, formed, positionOf } from "../../model/slice.js";
import type { Evaluator } from "../evaluation/evaluator.js";
import { type Call, Closure, dottedName, HOLE, Items, Namespace, Opaque, type Value } from "../evaluation/values.js";
import { clientCall, declaresRoute, NAME_MARK, sendsRequest, urlIn, wanders } from "./clients.js";
import { targetOf } from "./patterns.js";

const MAX_WRAPPER_DEPTH = 4;
/** A function that puts a base before the path that it is given. */
const URL_MAKER = /(url|uri|endpoint)(_?for)?$/i;

/** Where the file's own code led to the code that runs now, and the parts of a URL that it gave. */
interface Entry extends Pick<Call, "file" | "at"> {
  given: string[];
}

export class RequestFinder {
  readonly #requests: Request[] = [];
  readonly #leads: Lead[] = [];
  /** The uses of routes' names that no request has taken yet, by the string that stands for each. */
  readonly #names = new Map<string, Request>();
  #entry: Entry | undefined;
  #makesApplication = false;
  #declaresRoutes = false;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly file: number,
    /** Match the calls that make an application. */
    private readonly applications: readonly RegExp[],
  ) {}

  /** Call it once the file's slice has run. */
  finish(): Pick<Findings, "requests" | "leads"> {
    this.#runInherited();
    // A test with an application and routes of its own requests those.
    if (this.#makesApplication && this.#declaresRoutes && this.evaluator.code.isTest(this.file)) {
      for (const { from, target, isName } of this.#requests.splice(0))
        this.#leads.push({ from, target: isName ? undefined : target });
    }
    const requests = distinct([...this.#requests, ...this.#names.values()]);
    return { requests, leads: this.#leads.length ? distinct(this.#leads) : undefined };
  }

  /** Notes a use of a route's name, and gives a string that stands for its path. */
  named(name: string, { file, at }: Pick<Call, "file" | "at">): string {
    if (name.includes(NAME_MARK)) return name;
    const marked = `${NAME_MARK}${name}${NAME_MARK}${at}${NAME_MARK}`;
    const from = this.evaluator.code.site(file, at);
    if (file === this.file) this.#names.set(marked, { from, method: "", target: name, isName: true });
    return marked;
  }

  add(method: string, url: string, call: Pick<Call, "file" | "at">, kind?: Request["kind"]): void {
    const [, name, at] = url.split(NAME_MARK);
    const target = name ?? targetOf(url);
    if (!target) return;
    // Inside another file's function, a request is this file's only if the file gave the URL.
    const place = this.#entry?.given.some((part) => url.includes(part)) ? this.#entry : call;
    if (place.file !== this.file) return void (name || this.#lead(call, target));
    if (name) this.#names.delete(["", name, at, ""].join(NAME_MARK));
    const from = this.evaluator.code.site(this.file, place.at);
    this.#requests.push({ from, method, target, isName: name ? true : undefined, kind });
  }

  /** Only functions that may pass a URL on, or that just give one, are worth running. */
  follows(call: Call, { expr }: Closure): boolean {
    const statements = formed(expr.body, Form.Block)?.parts ?? [expr.body];
    return this.evaluator.context.depth < MAX_WRAPPER_DEPTH && (statements.length <= 2 || urlIn(call) !== undefined);
  }

  call(call: Call): Value {
    const { callee, name, receiver, args, file, at } = call;
    const declares = declaresRoute(call, this.applications);
    if (file === this.file) {
      this.#makesApplication ||= this.applications.some((each) => each.test(name) || each.test(dottedName(call)));
      this.#declaresRoutes ||= declares;
    }
    const url = urlIn(call);
    const [count, outer] = [this.#requests.length, this.#entry];
    const isFollowed = callee instanceof Closure && this.follows(call, callee);
    if (isFollowed && file === this.file) this.#entry ??= { file, at, given: url ? [url] : [] };
    const result = isFollowed ? this.evaluator.follow(call, callee) : undefined;
    this.#entry = outer;
    if (this.#requests.length === count && !declares) this.#read(call, url);
    if (
      typeof result !== "string" &&
      URL_MAKER.test(name) &&
      args.list.length === 1 &&
      /^\/?[\w-]+(\/|$)/.test(url ?? "") &&
      url!.includes("/")
    )
      return `${HOLE}/${url}`;
    return isFollowed ? (result ?? new Opaque(name, { of: receiver, args })) : undefined;
  }

  #read(call: Call, url: string | undefined): void {
    const { code } = this.evaluator;
    const found = clientCall(call);
    // There `http.get(url, resolver)` stands in for the server.
    if (found && code.imported(call.file, "msw") === undefined) this.add(found.method, found.url, call, found.kind);
    const isRead = found && (/^https?:/.test(found.url) || found.url.includes(NAME_MARK) || targetOf(found.url));
    if (wanders(call) || (!isRead && sendsRequest(call))) this.#lead(call);
    else if (!found && url?.startsWith("/") && targetOf(url)) this.#lead(call, targetOf(url));
  }

  #lead(call: Pick<Call, "file" | "at">, target?: string): void {
    const { code } = this.evaluator;
    const { file, at } = this.#entry ?? call;
    if (file === this.file && (target === undefined || code.isTest(file)))
      this.#leads.push({ from: code.site(file, at), target });
  }

  /** A base class may make its requests to a path that each subclass states. */
  #runInherited(): void {
    const { evaluator, file } = this;
    const { names } = evaluator;
    const module = names.module(file);
    for (const type of evaluator.code.isTest(file) ? [] : [...module.variables.values()]) {
      if (!(type instanceof Namespace) || !type.expr || type.file !== file) continue;
      const given = [...type.variables.values()].filter((value) => typeof value === "string" && /\w/.test(value));
      const inherited = (base: Value, depth = 0): string[] =>
        base instanceof Namespace && base.expr && depth < MAX_WRAPPER_DEPTH
          ? [...names.namesOf(base), ...names.basesOf(base).flatMap((each) => inherited(each, depth + 1))]
          : [];
      for (const name of new Set(given.length ? names.basesOf(type).flatMap((base) => inherited(base)) : [])) {
        const method = names.definitionsOf(type, name).length ? undefined : names.member(type, name);
        if (!(method instanceof Closure)) continue;
        this.#entry = { file, at: positionOf(type.expr.line, 1), given: given as string[] };
        evaluator.within({ ...evaluator.context, depth: 1 }, () => evaluator.invoke(method, new Items()));
      }
    }
    this.#entry = undefined;
  }
}

function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
