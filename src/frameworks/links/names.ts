// Strings that spell a module, a qualified name or a file of the repo.
import { folderOf, joinPath } from "../../languages/paths.js";
import type { SymbolView } from "../../model/snapshot.js";
import { TYPE_KINDS } from "../bindings.js";
import type { Code } from "../code.js";
import type { Place } from "../evaluation/values.js";
import { type LinkRule, type Links, placeOfArgument } from "./links.js";

const DOTTED = /^[A-Za-z_]\w*(?:[.:][A-Za-z_]\w*)+$/;
const SETTINGS = /settings|config/;
const QUALIFIED = /^((?:\w+[.\\])+)([A-Z]\w*)((?:[.$]\w+)*)$/;

/** `shop.mail.Sender.send` and `shop.wsgi:app`: the longest start that is a module, and then names inside that. */
function linkModulePath(text: string, place: Place, links: Links, isPossible = false): void {
  if (!DOTTED.test(text)) return;
  const parts = text.split(/[.:]/);
  if (!links.code.shared("folders and modules", namesInPaths).has(parts[0])) return;
  for (let count = parts.length; count > 0; count--) {
    const file = moduleAt(parts.slice(0, count).join("/"), links);
    if (file < 0) continue;
    const symbols = symbolsAlong(file, parts.slice(count), links);
    // A module that is no package only imports such a name for itself, and a patch there leaves the original alone.
    const isBorrowed = symbols[0]?.file !== file && !links.code.path(file).endsWith("__init__.py");
    for (const symbol of symbols.slice(Number(isBorrowed))) links.add(place, symbol, isPossible);
    // At its own column, since a certain link hides the guesses at the same place.
    if (isBorrowed && symbols.length)
      links.add({ ...place, at: place.at + parts.slice(0, count).join().length + 2 }, symbols[0], true);
    // A name that the module only passes on, such as one that it imports from outside, is still read from it.
    if (count === parts.length || symbols.length || (count > 1 && count >= parts.length - 2))
      links.add(place, file, isPossible);
    return;
  }
}

/** Any string may be one. It is certain only in settings, and where the framework applies: a repo may hold it in one corner. */
export function modulePathsOf(framework: string): LinkRule {
  return {
    text(text, place, links) {
      const applies = links.code.frameworksAt(place.file).some(({ name }) => name === framework);
      linkModulePath(text, place, links, !applies && !SETTINGS.test(links.code.path(place.file)));
    },
  };
}

/** The first argument of these calls may be one. */
export function modulePathsIn(calls: RegExp): LinkRule {
  return {
    call(call, links) {
      const [first] = call.args.list;
      if (typeof first === "string" && calls.test(call.name)) linkModulePath(first, placeOfArgument(call, 0), links);
    },
  };
}

function namesInPaths({ paths }: Code): Set<string> {
  return new Set(paths.flatMap((path) => (path.endsWith(".py") ? path.slice(0, -3).split("/") : [])));
}

/** Only where the path starts at a folder that is no package. */
function moduleAt(path: string, { code, path: from }: Links): number {
  for (const ending of [`${path}.py`, `${path}/__init__.py`]) {
    const found = code.pathEnding(from, ending);
    if (found && code.fileAt(`${found.slice(0, -ending.length)}__init__.py`) < 0) return code.fileAt(found);
  }
  return -1;
}

function symbolsAlong(file: number, [first, ...rest]: string[], links: Links): SymbolView[] {
  const isFirst = ({ name, parent }: SymbolView) => name === first && parent < 0;
  const top =
    first &&
    (links.code.symbolsOf(file).find(isFirst) ??
      links.code.shared(`used by ${file}`, (code) => code.used(file, IMPORTED_KINDS)).find(isFirst));
  return top ? withMembers(top, rest, links) : [];
}

const IMPORTED_KINDS = [...TYPE_KINDS, "function", "constant", "variable"] as const;

function withMembers(top: SymbolView, names: string[], { types }: Links): SymbolView[] {
  const found = [top];
  for (const name of names) {
    const type = types.ofSymbol(found.at(-1)!);
    const member = type && types.member(type, name);
    if (!member) break;
    found.push(member);
  }
  return found;
}

/** The class that `shop.mail.Sender` or `Shop\Mail\Sender` names by its declared package, and any members after it. */
export function classesSpelled(text: string, links: Links): SymbolView[] {
  const [, written, name, members] = QUALIFIED.exec(text.replace(/^\\/, "")) ?? [];
  if (!name) return [];
  const plain = (each: string) => each.replaceAll("\\", ".").replace(/\.$/, "");
  const top = links.code
    .named(name, TYPE_KINDS)
    .find(({ file, parent }) => parent < 0 && plain(links.code.packageOf(file)) === plain(written));
  return top ? withMembers(top, members.split(/[.$]/).slice(1), links) : [];
}

export const classNames: LinkRule = {
  text(text, place, links) {
    for (const symbol of classesSpelled(text, links)) links.add(place, symbol);
  },
};

/** A path from the file's own folder, or else a path with a folder that ends only one file's. */
export function linkFile(path: string, place: Place, links: Links, folders: readonly string[] = []): void {
  const { code } = links;
  const from = code.path(place.file);
  const plain = path.replace(/^(\.{0,2}\/)+|[?#].*/g, "");
  let file = code.fileAt(joinPath(folderOf(from), path));
  for (const ending of [...folders.map((folder) => `${folder}/${plain}`), ...(plain.includes("/") ? [plain] : [])])
    if (file < 0) file = code.fileEnding(from, ending);
  if (file < 0 || file === place.file) return;
  const [first] = links.code.symbolsOf(file);
  links.add(place, first?.kind === "module" && first.name === "default" ? first : file);
}

export const filePaths: LinkRule = {
  text(text, place, links) {
    if (/^[\w./-]+\.[a-z]+$/.test(text)) linkFile(text, place, links);
  },
};
