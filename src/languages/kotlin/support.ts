import { capitalized } from "../../model/spelling.js";
import { NO_NODE } from "../../model/syntax.js";
import { Sought } from "../../model/terms.js";
import { exportTopLevel, readImports } from "../jvm/imports.js";
import type { LinkRules } from "../language.js";
import type { Reader, Syntax } from "../reading/reader.js";
import { salvage } from "../reading/salvage.js";
import { Space } from "../reading/scopes.js";
import { CLASS_HANDLERS } from "./classes.js";
import { contracts } from "./contracts.js";
import { DECLARATION_HANDLERS } from "./declarations.js";
import { EXPRESSION_HANDLERS } from "./expressions.js";
import { layout } from "./layout.js";
import { prepare, repair } from "./prepare.js";
import { STATEMENT_HANDLERS } from "./statements.js";
import { COMPANION, TYPE_HANDLERS } from "./types.js";

export { createResolver } from "../jvm/resolver.js";

export const rules: LinkRules = {
  overloads: true,
  nominal: true,
  rootTypes: ["Any", "Object"],
  separateCallables: true,
  implicitReceivers: true,
  functionalInterfaces: true,
  callMember: "invoke",
  companionMember: COMPANION,
  // Java's getters and setters.
  accessorAlias(name, sought) {
    if (sought & Space.Callable || !(sought & Space.Value)) return undefined;
    const isFlag = /^is\p{Lu}/u.test(name);
    const stem = isFlag ? name.slice(2) : capitalized(name);
    return sought & Sought.Assigned ? `set${stem}` : isFlag ? name : `get${stem}`;
  },
  standardLibrary:
    /^(java|kotlin|kotlinx\.(coroutines|collections)|androidx\.(compose\.(runtime|foundation)|lifecycle|datastore|paging)|io\.mockk|org\.mockito|org\.springframework\.data|app\.cash\.turbine)(\.|$)/,
};

export function syntax(): Syntax {
  return {
    queries: ["kotlin/facts.scm"],
    handlers: {
      ...CLASS_HANDLERS,
      ...DECLARATION_HANDLERS,
      ...STATEMENT_HANDLERS,
      ...EXPRESSION_HANDLERS,
      ...TYPE_HANDLERS,
      error: salvage({ class: "class", interface: "interface", object: "class" }),
    },
    readFile,
    prepare,
    repair,
    // The text of a raw string, which would be all the rest of the file, and the `$` that rules out a comment.
    notInRecovery: [6, 10],
    layout,
    contracts,
    topLevel:
      /^((public|private|internal|abstract|open|sealed|data|enum|inline|suspend) )*(class|interface|object|fun) /gm,
  };
}

function readFile(r: Reader): void {
  const { tree } = r;
  // After a syntax error, the head of the file may be inside the broken stretch.
  const top = tree.children(0).flatMap((node) => (tree.kind(node) === "ERROR" ? tree.children(node) : node));
  const imports = top.filter((node) => tree.kind(node) === "import");
  const own = readImports(
    r,
    tree.first(top.find((node) => tree.kind(node) === "package_header") ?? NO_NODE),
    imports.map((node) => ({
      node,
      path: tree.first(node),
      isWildcard: tree.has(node, "*"),
      alias: tree.find(node, "identifier"),
    })),
  );
  r.visitChildren(0);
  exportTopLevel(r);
  // The name under which Java sees the top level.
  for (const node of top) {
    const facade = tree.kind(node) === "file_annotation" && /JvmName\("(\w+)"/.exec(tree.text(node));
    if (facade) r.export(facade[1], own);
  }
}
