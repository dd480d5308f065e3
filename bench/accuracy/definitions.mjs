import { hash } from "node:crypto";
import ts from "typescript";
import { isTestFile } from "../support/repos.mjs";
import { lineOf } from "./compiler.mjs";

/** Up to `size` top-level definitions and as many members. The draw depends on the seed and the source alone. */
export function sampleDefinitions({ checker, sources }, size, seed) {
  const groups = { "top-level": [], members: [] };
  const seen = new Set();
  for (const { file, source } of sources.filter(({ file }) => !isTestFile(file))) {
    const add = (group, { name }) => {
      const symbol = name && ts.isMemberName(name) && checker.getSymbolAtLocation(name);
      // Overloads, accessor pairs and merged declarations are one definition, known by the first.
      if (!symbol?.declarations || seen.has(symbol)) return;
      seen.add(symbol);
      const line = lineOf(name);
      const lot = hash("sha1", `${seed} ${file} ${line} ${name.text}`);
      groups[group].push({ group, name: name.text, file, line, declarations: symbol.declarations, lot });
    };
    for (const declaration of source.statements.flatMap(declarationsIn)) {
      add("top-level", declaration);
      for (const member of membersOf(declaration)) add("members", member);
    }
  }
  return Object.values(groups).flatMap((group) => group.sort((a, b) => (a.lot < b.lot ? -1 : 1)).slice(0, size));
}

function declarationsIn(statement) {
  if (ts.isVariableStatement(statement)) return statement.declarationList.declarations;
  const kinds = [
    ts.isFunctionDeclaration,
    ts.isClassDeclaration,
    ts.isInterfaceDeclaration,
    ts.isTypeAliasDeclaration,
    ts.isEnumDeclaration,
  ];
  return kinds.some((is) => is(statement)) ? [statement] : [];
}

/** Methods, accessors and fields of classes and interfaces, with those that a constructor's parameters declare. */
function membersOf(declaration) {
  if (!ts.isClassDeclaration(declaration) && !ts.isInterfaceDeclaration(declaration)) return [];
  return declaration.members.flatMap((member) =>
    ts.isConstructorDeclaration(member)
      ? member.parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, member))
      : member,
  );
}
