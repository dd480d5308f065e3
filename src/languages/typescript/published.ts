// What a module or a package offers to others, beyond its declarations.
import { parse } from "jsonc-parser";
import { exports as matchExports } from "resolve.exports";
import { EVERY_NAME } from "../../model/facts.js";
import type { SyntaxTree } from "../../model/syntax.js";
import { isTable, type Table, tableAt, textOf } from "../manifest-values.js";
import { baseName } from "../paths.js";
import type { LimitedExport, ParsedText } from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";

const ONLY_TYPE = "now exported only as a type";
const MAY_EXPORT_TYPES = /\bexport\s+type\s*[{*]|\bimport\s+type\b|[{,]\s*type\s+\w/;

export function limitedExports(old: ParsedText, fresh: ParsedText): LimitedExport[] {
  if (!MAY_EXPORT_TYPES.test(fresh.text)) return [];
  const before = new Set(typeOnlyExports(old.tree()).map(({ name }) => name));
  const named = typeOnlyExports(fresh.tree()).filter(({ name }) => !before.has(name));
  return [...named, ...typeOnlyWildcards(old.tree(), fresh.tree())];
}

/** What a file passed on from a module with its values, and now only by `export type *`. */
function typeOnlyWildcards(old: SyntaxTree, fresh: SyntaxTree): LimitedExport[] {
  const now = reexportsOf(fresh);
  return reexportsOf(old).flatMap(({ specifier, name, only, isType }) => {
    const successors = now.filter(
      (each) => each.name === name && (name !== EVERY_NAME || each.specifier === specifier),
    );
    const wildcards = now.filter((each) => each.name === EVERY_NAME && each.specifier === specifier);
    const offers = only === undefined ? successors : successors.length || only !== name ? [] : wildcards;
    if (isType || !offers.length || !offers.every((each) => each.isType)) return [];
    const label = name === EVERY_NAME ? `* from ${specifier}` : name;
    return { name: label, reason: ONLY_TYPE, typeAt: { specifier, only } };
  });
}

/** Each name that `export ... from` gives. `only` is its name in that module, unless it stands for all of it. */
function reexportsOf(tree: SyntaxTree): { specifier: string; name: string; only?: string; isType: boolean }[] {
  return childrenOfKind(tree, 0, "export_statement").flatMap((statement) => {
    const specifier = tree.text(tree.child(statement, "source")).slice(1, -1);
    if (!specifier) return [];
    // The grammar has no token for the `type` before a star.
    const isType = /^export\s+type\b/.test(tree.text(statement));
    const clause = tree.find(statement, "export_clause");
    if (clause < 0)
      return { specifier, name: tree.text(tree.last(tree.find(statement, "namespace_export"))) || EVERY_NAME, isType };
    return tree.children(clause).map((each) => ({
      specifier,
      name: tree.text(tree.last(each)),
      only: tree.text(tree.child(each, "name")),
      isType: isType || tree.has(each, "type"),
    }));
  });
}

function typeOnlyExports(tree: SyntaxTree): LimitedExport[] {
  const boundName = (specifier: number) => tree.text(tree.last(specifier));
  const importedAsTypes = childrenOfKind(tree, 0, "import_statement").flatMap((statement) => {
    const clause = tree.find(statement, "import_clause");
    return [tree.find(clause, "identifier"), ...tree.children(tree.find(clause, "named_imports"))]
      .filter((each) => tree.has(statement, "type") || tree.has(each, "type"))
      .map((each) => boundName(each) || tree.text(each));
  });
  return childrenOfKind(tree, 0, "export_statement").flatMap((statement) =>
    tree.children(tree.find(statement, "export_clause")).flatMap((specifier) => {
      const own = tree.child(specifier, "name");
      const isImportedSo = tree.child(statement, "source") < 0 && importedAsTypes.includes(tree.text(own));
      if (!isImportedSo && !tree.has(statement, "type") && !tree.has(specifier, "type")) return [];
      const line = tree.line(own);
      const typeAt = { line, column: tree.start[own] - tree.lineStarts[line - 1] + 1 };
      return { name: boundName(specifier), reason: ONLY_TYPE, typeAt };
    }),
  );
}

/** The paths into a published package that its `exports` no longer lead anywhere. */
export function lostEntryPoints(path: string, before: string, after: string): { name: string; reason: string }[] {
  if (baseName(path) !== "package.json") return [];
  const [old, fresh] = [before, after].map((text) => tableAt(parse(text)));
  const name = textOf(old.name);
  // With no `exports`, any file of the package can be imported.
  if (!name || old.private === true || !old.exports || !fresh.exports) return [];
  return subpathsOf(old).flatMap((subpath) => {
    const [prefix, suffix] = subpath.split("*");
    const isListedNow = suffix !== undefined && subpathsOf(fresh).some((key) => key.startsWith(prefix) && key !== ".");
    const [was, is] = [old, fresh].map((manifest) => waysTo({ ...manifest, name }, subpath.replace("*", "x")));
    if (isListedNow || !was.length) return [];
    const reason = !is.length
      ? "no longer exported"
      : was.includes("require") && !is.includes("require") && "can no longer be required";
    return reason ? { name: name + subpath.slice(1), reason } : [];
  });
}

function subpathsOf({ exports }: Table): string[] {
  const keys = isTable(exports) ? Object.keys(exports).filter((key) => key.startsWith(".")) : [];
  return keys.length ? keys : ["."];
}

/** Whether `require` finds a target, and whether `import` does under any of the manifest's conditions. */
function waysTo(manifest: Table & { name: string }, subpath: string): string[] {
  const keysOf = (value: unknown): string[] =>
    isTable(value) ? Object.entries(value).flatMap(([key, inner]) => [key, ...keysOf(inner)]) : [];
  const ways = { require: { require: true }, import: { conditions: keysOf(manifest.exports) } };
  return Object.entries(ways).flatMap(([way, options]) => {
    try {
      return matchExports(manifest, subpath, options) ? way : [];
    } catch {
      // It throws to say that nothing matches.
      return [];
    }
  });
}
