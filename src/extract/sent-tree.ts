import type { Language } from "../languages/language.js";
import type { Facts } from "../model/facts.js";
import { type Node, SyntaxTree, type Vocabulary, vocabularyOf } from "../model/syntax.js";
import { columnsIn, copyNodes } from "./flatten.js";
import { readMaskedFacts } from "./read.js";

/** A parsed text on its way from a worker to the thread that reads it. */
export interface SentTree {
  source: string;
  nodes: ArrayBuffer;
  errors: readonly Node[];
  /** Comes with a worker's first tree in each language. */
  vocabulary: Vocabulary | undefined;
}

const sent = new Set<Language>();
const received = new Map<Language, Vocabulary>();

export function toSentTree(language: Language, tree: SyntaxTree): SentTree {
  const vocabulary = sent.has(language) ? undefined : tree.vocabulary;
  sent.add(language);
  return { source: tree.source, nodes: copyNodes(tree), errors: tree.errors, vocabulary };
}

/** Each tree must pass here on arrival, even one that nobody will read. */
export function noteVocabulary(language: Language, { vocabulary }: SentTree): void {
  if (!vocabulary || received.has(language)) return;
  received.set(language, vocabularyOf(vocabulary.types, vocabulary.named, vocabulary.fields));
}

export function readSentTree(language: Language, { source, nodes, errors }: SentTree, isHashed: boolean): Facts {
  const tree = new SyntaxTree(received.get(language)!, source, columnsIn(nodes), errors);
  const facts = readMaskedFacts(language, tree, isHashed);
  // This frees it at once, from Node 21 on. Having waited its turn, it would last until a full collection.
  (nodes as { transfer?(length: number): unknown }).transfer?.(0);
  return facts;
}
