import { NO_NODE, type Node } from "../../../model/syntax.js";
import { UNKNOWN } from "../../../model/terms.js";
import { blank } from "../../blank.js";
import type { RepoFiles } from "../../language.js";
import type { Handler, Reader } from "../../reading/reader.js";
import type { Dialect } from "../dialect.js";
import { exportTopLevel, importName, isTypeName, packageResolver, seePackage } from "../packages.js";

const readPackage: Handler = (r, node, _expected, { name }) => {
  // In Scala, a second clause goes on from the first.
  r.packageName = [r.packageName, r.tree.text(name!).replace(/[\s`]/g, "")].filter(Boolean).join(".");
  return r.visitField(node, "body");
};

const BEFORE_CONSTRUCTOR =
  /(\bclass \w+(?:<.{0,300}>)?)((?:\s*\/\/.{0,300}(?!.)|\s*\/\*(?:[^*]|\*(?!\/)){0,2000}\*\/|\s*@[\w.]+(?![\w.])(?:\([^()]*\))?|\s*(?:internal|private|protected|public|actual)){0,40}\s+)(?=constructor\b)/g;

const shared = {
  isPrivate: (head: string) => /\bprivate\s/.test(head),
  createResolver: (repo: RepoFiles) => packageResolver(repo, /\.(kts?|java|scala|sc)$/i, 2),
};

export const kotlin: Dialect = {
  ...shared,
  syntax: {
    handlers: {
      package: readPackage,
      import: (r, node) => {
        const { tree } = r;
        const alias = tree.first(tree.find(node, "import_alias"));
        importPath(r, tree.children(tree.first(node)), tree.has(node, "wildcard_import"), alias, true);
        return UNKNOWN;
      },
    },
    // The grammar ends a class at a line break before its constructor, with no error.
    prepare: (text) =>
      text.replace(BEFORE_CONSTRUCTOR, (_, head: string, gap: string) => head + " ".repeat(gap.length)),
    // It also predates these.
    repair: (text) =>
      text.replace(/\bfun(?= interface\b)|\bdata(?= object\b)|\bactual(?= va[lr] )/g, blank).replaceAll("..<", ".. "),
  },
  decorated: /@|\b(override|operator|actual|external)\s/,
  closedFiles: /./,
  constructors: /^constructor$/,
  isImported: isTypeName,
  separateCalls: true,
  start(r) {
    const header = r.tree.find(0, "package_header");
    seePackage(r, r.tree.text(r.tree.first(header)).replace(/[\s`]/g, ""));
  },
  finish: exportTopLevel,
};

export const scala: Dialect = {
  ...shared,
  syntax: { handlers: { package: readPackage, import: readScalaImport } },
  decorated: /@|\b(override|implicit|given)\s/,
  constructors: /^this$/,
  finish: exportTopLevel,
};

function readScalaImport(r: Reader, node: Node): undefined {
  const { tree } = r;
  let path: Node[] = [];
  const select = (selector: Node) => {
    const renamed = tree.child(selector, "name");
    if (tree.kind(selector).endsWith("wildcard")) importPath(r, path, true, NO_NODE, false);
    else importPath(r, [...path, renamed < 0 ? selector : renamed], false, tree.child(selector, "alias"), false);
  };
  for (const part of tree.children(node)) {
    const kind = tree.kind(part);
    if (kind === "identifier" && tree.kind(tree.nextSibling(part)) === ".") {
      if (tree.text(part) !== "_root_") path.push(part);
      continue;
    }
    for (const selector of kind === "namespace_selectors" ? tree.children(part) : [part]) select(selector);
    path = [];
  }
}

/** The package is what comes before the first capital. Only a type is bound, since a function may be one of many. */
function importPath(r: Reader, parts: Node[], isWildcard: boolean, alias: Node, bindsTypes: boolean): void {
  const { tree } = r;
  const type = parts.findIndex((part) => /^\p{Lu}/u.test(tree.text(part)));
  const split = type >= 0 ? type : isWildcard ? parts.length : parts.length - 1;
  const from = parts
    .slice(0, split)
    .map((part) => tree.text(part).replaceAll("`", ""))
    .join(".");
  // Such a path starts at a value or a type that is in sight already.
  if (!from || (r.within >= 0 && split < 2)) r.visitAll(parts);
  else if (split === parts.length) r.scopes.addWildcard(r.import(from, parts[0]), r.scopes.file);
  else {
    const isWhole = split === parts.length - 1 && !isWildcard;
    importName(r, from, parts[split], !isWhole ? NO_NODE : alias < 0 && bindsTypes && type >= 0 ? parts[split] : alias);
    r.visitAll(parts.slice(split + 1));
  }
}
