// Trees to facts. It needs no parser, so a thread that is handed its trees never loads one.
import { readFileSync } from "node:fs";
import { cuesFor } from "../frameworks/cues.js";
import { findSecrets, kindOfFile } from "../guard/redact.js";
import type { Language } from "../languages/language.js";
import { collectFacts } from "../languages/reading/collect.js";
import { bindHandlers } from "../languages/reading/dispatch.js";
import { MASK } from "../languages/reading/mask.js";
import { compileQuery } from "../languages/reading/query.js";
import { type Dispatch, Reader, type Syntax } from "../languages/reading/reader.js";
import type { Occurrence } from "../languages/reading/scopes.js";
import { NOTATIONS } from "../languages/slicing/index.js";
import type { Notation } from "../languages/slicing/notation.js";
import { sliceOf } from "../languages/slicing/slicer.js";
import { GraftError } from "../model/errors.js";
import type { Facts } from "../model/facts.js";
import { installedFile } from "../model/install.js";
import { SyntaxTree } from "../model/syntax.js";
import { MAX_NESTING } from "./flatten.js";

const syntaxes = new Map<Language, Syntax>();
const notations = new Map<Language, Notation | undefined>();
const dispatches = new Map<Language, Dispatch>();

export async function loadSyntax(language: Language): Promise<void> {
  if (syntaxes.has(language)) return;
  const notation = language.isMarkup ? undefined : (NOTATIONS[language.name] ?? NOTATIONS[language.family]);
  notations.set(language, (await notation?.())?.notation);
  syntaxes.set(language, (await language.load()).syntax(language));
}

export function syntaxOf(language: Language): Syntax {
  const syntax = syntaxes.get(language);
  if (!syntax) throw new GraftError("PARSER_RUNTIME_NOT_READY", `The ${language.title} parser has not been started.`);
  return syntax;
}

/** Facts that may be stored: no secret gets into them. */
export function readMaskedFacts(language: Language, tree: SyntaxTree, isHashed = true): Facts {
  const masked = new SyntaxTree(tree.vocabulary, maskSecrets(language, tree.source), tree, tree.errors);
  const facts = readFacts(language, masked, undefined, isHashed);
  const notation = notations.get(language);
  if (notation) facts.slice = withinStack(() => sliceOf(masked, notation, cuesFor(language.family, masked.source)));
  return facts;
}

/** With `occurrences`, also notes there every name that a scope declares or uses. */
export function readFacts(language: Language, tree: SyntaxTree, occurrences?: Occurrence[], isHashed = true): Facts {
  const facts = withinStack(() => collectFacts(readerOf(language, tree, occurrences), isHashed));
  syntaxOf(language).finish?.(facts, tree);
  return facts;
}

export function readerOf(language: Language, tree: SyntaxTree, occurrences?: Occurrence[]): Reader {
  const syntax = syntaxOf(language);
  let dispatch = tree.after[0] > 1 ? dispatches.get(language) : [];
  if (!dispatch) {
    const query = syntax.queries.map((file) => readFileSync(installedFile("grammars", file), "utf8")).join("\n");
    dispatch = bindHandlers(compileQuery(query, tree.vocabulary), syntax);
    dispatches.set(language, dispatch);
  }
  return new Reader(tree, syntax, dispatch, occurrences);
}

export function withinStack<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new GraftError("TOO_LARGE", `nested more than ${MAX_NESTING} levels deep`, { cause: error });
  }
}

function maskSecrets({ extensions }: Language, text: string): string {
  let masked = "";
  for (const [start, end] of findSecrets(text, kindOfFile(extensions[0]))) {
    masked += text.slice(masked.length, start) + text.slice(start, end).replace(/[^\n]/g, MASK);
  }
  return masked ? masked + text.slice(masked.length) : text;
}
