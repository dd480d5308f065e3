// What a module or a package offers to others, beyond its declarations.
import { parse } from "jsonc-parser";
import { exports as matchExports } from "resolve.exports";
import type { SyntaxTree } from "../../model/syntax.js";
import { isTable, type Table, tableAt, textOf } from "../manifest-values.js";
import { baseName } from "../paths.js";
import type { LimitedExport, ParsedText } from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";

const MAY_EXPORT_TYPES = /\bexport\s+type\s*[{*]|\bimport\s+type\b|[{,]\s*type\s+\w/;

export function limitedExports(old: ParsedText, fresh: ParsedText): LimitedExport[] {
  if (!MAY_EXPORT_TYPES.test(fresh.text)) return [];
  const before = new Set(typeOnlyExports(old.tree()).map(({ name }) => name));
  return typeOnlyExports(fresh.tree()).filter(({ name }) => !before.has(name));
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
      return { name: boundName(specifier), reason: "now exported only as a type", typeAt };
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
