import ts from "typescript";
import { placeOf } from "./compiler.mjs";

/**
 * For each definition, the `path:line` of its `uses` as the compiler binds them, and the `neutral` lines, where a match
 * is neither right nor wrong: declarations, import and export lists, keys of object literals, uses of a member that
 * it overrides or is overridden by, and uses of its name that the compiler cannot bind either.
 */
export function findUses({ checker, sources }, definitions) {
  const truth = new Map(definitions.map((definition) => [definition, { uses: new Set(), neutral: new Set() }]));
  const byDeclaration = new Map(definitions.flatMap((one) => one.declarations.map((node) => [node, one])));
  const byName = new Map();
  for (const definition of definitions)
    byName.set(definition.name, [...(byName.get(definition.name) ?? []), definition]);

  for (const { file, source } of sources) {
    const { names, aliases } = namesIn(source);
    for (const node of names.filter(({ text }) => byName.has(text) || aliases.has(text))) {
      const declarations = declarationsOf(checker, node);
      const bound = declarations.flatMap((declaration) => byDeclaration.get(declaration) ?? []);
      const note = (definition, list) => truth.get(definition)[list].add(placeOf(file, node));
      for (const definition of bound) note(definition, isUse(checker, node) ? "uses" : "neutral");
      for (const namesake of byName.get(node.text) ?? []) {
        const isKin = (declaration) => areKin(checker, declaration, namesake.declarations[0]);
        const isMember = namesake.group === "members";
        if (declarations.length === 0 || (isMember && (isKey(node) || declarations.some(isKin)))) {
          note(namesake, "neutral");
        }
      }
    }
  }
  return truth;
}

/** Every name in a file, and the texts of those that an import or export may have renamed. */
function namesIn(source) {
  const names = [];
  const aliases = new Set();
  const visit = (node) => {
    if (ts.isMemberName(node) || isIndexString(node)) names.push(node);
    if (isImportOrExport(node) && node.name) aliases.add(node.name.text);
    ts.forEachChild(node, visit);
  };
  visit(source);
  return { names, aliases };
}

function declarationsOf(checker, node) {
  let symbol = symbolOf(checker, node);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  // A member of a union, or of a mapped type such as Partial<T>, stands for the members that it was made from.
  return symbol ? checker.getRootSymbols(symbol).flatMap((root) => root.declarations ?? []) : [];
}

function symbolOf(checker, node) {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent) && parent.name === node) {
    return checker.getShorthandAssignmentValueSymbol(parent);
  }
  if (isDestructured(node)) return checker.getTypeAtLocation(parent.parent).getNonNullableType().getProperty(node.text);
  return checker.getSymbolAtLocation(node);
}

function isUse(checker, node) {
  const { parent } = node;
  if (isImportOrExport(parent) || ts.isJsxClosingElement(parent)) return false;
  if (isDestructured(node) || ts.isShorthandPropertyAssignment(parent)) return true;
  const symbol = checker.getSymbolAtLocation(node);
  // In `constructor(private a) { f(a) }` the name is the parameter, which shares the field's declaration.
  const isParameter = symbol.flags & ts.SymbolFlags.Variable && symbol.declarations?.some(ts.isParameter);
  return !isParameter && (parent.name !== node || ts.isPropertyAccessExpression(parent));
}

const isImportOrExport = (node) =>
  ts.isImportOrExportSpecifier(node) || ts.isImportClause(node) || ts.isImportEqualsDeclaration(node);

function isDestructured(node) {
  const { parent } = node;
  if (!ts.isBindingElement(parent) || !ts.isObjectBindingPattern(parent.parent)) return false;
  return !parent.dotDotDotToken && (parent.propertyName ?? parent.name) === node;
}

/** The string of `a["b"]` or `A["b"]`. */
function isIndexString(node) {
  if (!ts.isStringLiteralLike(node)) return false;
  return ts.isElementAccessExpression(node.parent) || ts.isIndexedAccessTypeNode(node.parent.parent);
}

/** A key of an object literal or a JSX attribute. */
const isKey = (node) =>
  (ts.isObjectLiteralExpression(node.parent.parent) || ts.isJsxAttribute(node.parent)) && node.parent.name === node;

/** Whether two members belong to one class or interface, or to two of which one extends or implements the other. */
function areKin(checker, a, b) {
  const [ours, theirs] = [a, b].map((member) => (ts.isParameter(member) ? member.parent.parent : member.parent));
  return lineage(checker, ours).has(theirs) || lineage(checker, theirs).has(ours);
}

function lineage(checker, owner) {
  const owners = new Set([owner]);
  for (const known of owners) {
    for (const base of known?.heritageClauses?.flatMap((clause) => clause.types) ?? []) {
      for (const declaration of checker.getTypeAtLocation(base).symbol?.declarations ?? []) owners.add(declaration);
    }
  }
  return owners;
}
