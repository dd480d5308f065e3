import type { SymbolNode } from "../graph/symbol-diff.js";
import { SymbolFlag } from "../model/facts.js";
import { firstParentheses, splitAt, topLevel, withoutComments, wordPattern } from "./brackets.js";
import { inCommonNotation, JAVA_MODIFIERS, withPlainTypes } from "./parameter-lists.js";
import { accepts, typeText } from "./type-text.js";

/** A symbol with the text and the language of its file. */
export interface Declared {
  node: SymbolNode;
  text: string;
  language: string | undefined;
}

interface Callable {
  async: boolean;
  parameters: Parameter[];
  returns: string;
}

interface Parameter {
  name: string;
  type: string;
  optional: boolean;
  /** Python's `*args`, `**kwargs`, `*` and `/`, and a rest parameter anywhere. */
  variadic: boolean;
  keywordOnly: boolean;
}

const CALLABLE_KINDS = new Set(["function", "method", "constructor"]);
const HOLDS_VALUE = new Set(["constant", "variable", "field", "property", "variant"]);

/**
 * Why code written for the old declaration may fail with the new one, or undefined if it cannot. It goes by the
 * declarations' text, so a type that is spelt differently counts as another type.
 */
export function incompatibility(before: Declared, after: Declared): string | undefined {
  const byKeyword = before.language === "python";
  const [old, fresh] = [before.node.symbol, after.node.symbol];
  if ((old.flags ^ fresh.flags) & SymbolFlag.Static) return "static changed";
  if (old.flags & ~fresh.flags & SymbolFlag.Default) return "no longer the default export";
  if (CALLABLE_KINDS.has(old.kind) && CALLABLE_KINDS.has(fresh.kind)) {
    const overloads = callablesOf(after);
    for (const callable of callablesOf(before)) {
      const reasons = overloads.map((other) => whyNotCallable(callable, other, byKeyword));
      if (reasons.every(Boolean)) return reasons[0] ?? "its parameters changed";
    }
    return undefined;
  }
  const sameSort = (kinds: string[]) => kinds.includes(old.kind) && kinds.includes(fresh.kind);
  if (sameSort([...HOLDS_VALUE])) {
    const [was, is] = [old, fresh].map(({ signature, name }) => typeOfValue(signature.slice(name.length)));
    return was && is && !accepts(is, was) && !accepts(was, is) ? "its type changed" : undefined;
  }
  if (old.kind !== fresh.kind && !sameSort(["type", "interface"])) return `was a ${old.kind}, is a ${fresh.kind}`;
  const [was, is] = [old, fresh].map(({ signature, name }) => headingOf(signature.slice(name.length)));
  if (is.required > was.required || is.total < was.total) return "its type parameters changed";
  const lost = was.bases.find((base) => !is.bases.includes(base));
  return lost && `no longer a ${lost}`;
}

/** The first argument that a call cannot leave out. */
export function firstRequired(callable: Declared): string | undefined {
  return callablesOf(callable)[0]?.parameters.find(({ name, optional }) => !optional && name !== "self")?.name;
}

export function hasBases({ symbol: { signature, name } }: SymbolNode): boolean {
  return headingOf(signature.slice(name.length)).bases.length > 0;
}

function whyNotCallable(old: Callable, fresh: Callable, byKeyword: boolean): string | undefined {
  if (old.async !== fresh.async && !(old.returns && fresh.returns && !byKeyword)) return "async changed";
  const positional = (callable: Callable) => callable.parameters.filter((p) => !p.keywordOnly);
  const matched = new Set<Parameter>();
  for (const was of old.parameters) {
    const is = was.keywordOnly
      ? fresh.parameters.find((p) => p.name === was.name || (p.variadic && was.variadic && p.keywordOnly))
      : (positional(fresh)[positional(old).indexOf(was)] ?? positional(fresh).find((p) => p.variadic));
    if (!is || (was.variadic && !is.variadic)) return `${was.name} is gone`;
    matched.add(is);
    const moved = fresh.parameters.some((p) => p.name === was.name);
    if (was.name !== is.name && !was.variadic && (byKeyword || moved))
      return `${was.name} ${moved ? "moved" : "is gone"}`;
    if (was.optional && !is.optional) return `${is.name} is now required`;
    if (was.type && !accepts(is.type, was.type)) return `${is.name} has another type`;
  }
  const added = fresh.parameters.find((p) => !matched.has(p) && !p.optional);
  if (added) return `needs ${added.name}`;
  const unused = /^(void|None)$/.test(old.returns);
  return fresh.returns && !unused && !accepts(old.returns, fresh.returns) ? "returns another type" : undefined;
}

/** Each overload, read from the source, since a stored signature is the first one's and may be cut short. */
function callablesOf({ node: { symbol, parent }, text, language }: Declared): Callable[] {
  const lines = text.split("\n").slice(symbol.line - 1, symbol.endLine);
  const name = wordPattern(symbol.name);
  const lead = lines[0].slice(0, Math.max(0, lines[0].search(name)));
  const unmarked = (start: string) => start.replace(/\basync /, "");
  return lines.flatMap((line, i) => {
    const at = line.search(name);
    if (at < 0 || unmarked(line.slice(0, at)) !== unmarked(lead)) return [];
    const source = withoutComments([line.slice(at), ...lines.slice(i + 1)].join("\n")).replace(/=\s*\n/, "= ");
    const rest = withPlainTypes(source, language, parent?.symbol.name);
    const [open, close] = firstParentheses(rest) ?? [];
    // In C# the keyword is the body's business: callers see only the task.
    const async =
      language !== "csharp" && /\basync\b/.test(line.slice(0, at) + rest.slice(0, open ?? rest.indexOf("=>")));
    // An arrow function's only parameter needs no parentheses.
    if (open === undefined || close === undefined)
      return [{ async, parameters: parametersOf(/(\w+)\s*=>/.exec(rest)?.[1] ?? ""), returns: "" }];
    const returns = resultOf(line.slice(0, at), rest.slice(close + 1), language);
    return [{ async, parameters: parametersOf(inCommonNotation(rest.slice(open + 1, close), language)), returns }];
  });
}

function parametersOf(list: string): Parameter[] {
  let keywordOnly = false;
  return splitAt(list, ",").flatMap((written): Parameter[] => {
    const [declaration, ...value] = splitAt(written, "=");
    const [label, ...annotation] = splitAt(declaration, ":");
    const variadic = /^\*|\.\.\./.test(label) && !label.startsWith("{");
    const parameter = {
      ...nameAndType(label, annotation.join(":")),
      optional: variadic || value.length > 0 || label.endsWith("?"),
    };
    const only = keywordOnly || label.startsWith("**");
    keywordOnly ||= label.startsWith("*");
    return /^[*/]?$/.test(label) ? [] : [{ ...parameter, variadic, keywordOnly: only }];
  });
}

/** With no colon, name and type cannot be told apart, so both are taken for the type. */
function nameAndType(label: string, annotation: string): { name: string; type: string } {
  const bare = label.replace(/^((public|private|protected|readonly|mut|final) )+|\?$/g, "");
  const name = /^[{[]/.test(bare) ? "its options" : bare;
  return { name, type: typeText(annotation || (name === bare && /\s/.test(bare) ? bare : "")) };
}

/** From the text before a function's name and after its parameters. */
function resultOf(lead: string, tail: string, language: string | undefined): string {
  if (language === "java") return typeText(lead.replace(JAVA_MODIFIERS, ""));
  if (language !== "go") return returnTypeOf(tail);
  // Go's results may have names, which callers do not see.
  const written = tail
    .split("\n", 1)[0]
    .replace(/\s\{.*/, "")
    .trim();
  const results = written.startsWith("(") ? parametersOf(inCommonNotation(written.slice(1, -1), language)) : undefined;
  return results?.map(({ type }) => type).join() ?? typeText(written);
}

function returnTypeOf(tail: string): string {
  const text = tail.replace(/^\s*(:(?=[ \t]*[^\s])|->)\s*/, "");
  for (const { token, at } of topLevel(text)) {
    // A brace opens the body unless a type can start there.
    const ends = token === "{" ? text === tail || /[^\s|&]\s*$/.test(text.slice(0, at)) : /^(=>|[:;\n])$/.test(token);
    if (ends) return typeText(text.slice(0, at));
  }
  return typeText(text);
}

function typeOfValue(tail: string): string {
  return typeText(splitAt(tail, "=")[0].replace(/^[?!]?:/, ""));
}

/** What follows the name of a class, an interface or a type. */
function headingOf(tail: string): { required: number; total: number; bases: string[] } {
  const heading = splitAt(tail, "=")[0];
  const end = /^[<[]/.test(heading) ? ([...topLevel(heading)][1]?.at ?? heading.length) : -1;
  const parameters = splitAt(heading.slice(1, Math.max(end, 0)), ",").filter(Boolean);
  const list = heading
    .slice(end + 1)
    .replace(/^\((.*)\)$/, "$1")
    .replace(/\b(extends|implements)\b/g, ",");
  return {
    required: parameters.filter((parameter) => splitAt(parameter, "=").length === 1).length,
    total: parameters.length,
    bases: splitAt(list, ",").flatMap((base) => /^(?!object$)[\w.]+(?=[<[(]|$)/.exec(base) ?? []),
  };
}
