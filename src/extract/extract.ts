import { readFileSync } from "node:fs";
import { findSecrets } from "../guard/redact.js";
import type { Language } from "../languages/language.js";
import { collectFacts } from "../languages/reading/collect.js";
import { MASK } from "../languages/reading/mask.js";
import { compileQuery } from "../languages/reading/query.js";
import { bindHandlers, type Dispatch, Reader, type Syntax } from "../languages/reading/reader.js";
import type { Occurrence } from "../languages/reading/scopes.js";
import { GraftError } from "../model/errors.js";
import type { Facts } from "../model/facts.js";
import { installedFile } from "../model/install.js";
import type { SyntaxTree } from "../model/syntax.js";
import { detach, MAX_NESTING } from "./flatten.js";
import { PARSE_TIME_LIMIT_MS, parse } from "./parse.js";
import { grammarNamed, startRuntime } from "./runtime.js";

const syntaxes = new Map<Language, Syntax>();
const dispatches = new Map<Language, Dispatch>();

/** Makes the other functions here usable for a language. Its grammar loads when it is first parsed. */
export async function loadLanguage(language: Language): Promise<void> {
  if (syntaxes.has(language)) return;
  const [support] = await Promise.all([language.load(), startRuntime()]);
  syntaxes.set(language, support.syntax(language));
}

/** Throws `TIMED_OUT` or `TOO_LARGE` for a text past the limits of time or nesting. No secret gets into the facts. */
export function extractFacts(language: Language, text: string, timeLimitMs = PARSE_TIME_LIMIT_MS): Facts {
  return readFacts(language, parseBriefly(language, text, maskSecrets(text), timeLimitMs));
}

export function parseTree(language: Language, text: string): SyntaxTree {
  return detach(parseBriefly(language, text, text, PARSE_TIME_LIMIT_MS));
}

/** The tree is valid until the next parse. */
function parseBriefly(language: Language, text: string, source: string, timeLimitMs: number): SyntaxTree {
  const syntax = syntaxOf(language);
  return withinStack(() => parse(grammarNamed(language.grammar ?? language.name), syntax, text, source, timeLimitMs));
}

/** With `occurrences`, also notes there every name that a scope declares or uses. */
export function readFacts(language: Language, tree: SyntaxTree, occurrences?: Occurrence[]): Facts {
  const syntax = syntaxOf(language);
  let dispatch = dispatches.get(language);
  if (!dispatch) {
    const query = syntax.queries.map((file) => readFileSync(installedFile("grammars", file), "utf8")).join("\n");
    dispatch = bindHandlers(compileQuery(query, tree.vocabulary), syntax);
    dispatches.set(language, dispatch);
  }
  const reader = new Reader(tree, syntax, dispatch, occurrences);
  return withinStack(() => collectFacts(reader));
}

function syntaxOf(language: Language): Syntax {
  const syntax = syntaxes.get(language);
  if (!syntax) throw new GraftError("PARSER_RUNTIME_NOT_READY", `The ${language.title} parser has not been started.`);
  return syntax;
}

function maskSecrets(text: string): string {
  let masked = "";
  for (const [start, end] of findSecrets(text)) {
    masked += text.slice(masked.length, start) + text.slice(start, end).replace(/[^\n]/g, MASK);
  }
  return masked ? masked + text.slice(masked.length) : text;
}

function withinStack<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new GraftError("TOO_LARGE", `nested more than ${MAX_NESTING} levels deep`, { cause: error });
  }
}
