import type { Language } from "../languages/language.js";
import { GraftError, messageOf } from "../model/errors.js";
import type { SymbolFact } from "../model/facts.js";
import type { SyntaxTree } from "../model/syntax.js";
import type { EdictProjection, EdictProjectionProvider } from "./edict/projection.js";
import type { Reading } from "./engine.js";
import { readyEngine } from "./parser.js";
import { type EditorBasis, plainTree } from "./positions.js";

/** In UTF-16 code units. */
const MAX_LENGTH = 8 * 2 ** 20;

/** What can read a text: a grammar, a compiler or nothing. */
export interface Source {
  language?: Language;
  provider?: EdictProjectionProvider;
  basis?: EditorBasis;
}

/** Why a buffer has no structure to give. */
export interface Failure {
  reason:
    | "UNSUPPORTED_LANGUAGE"
    | "PARSER_RUNTIME_NOT_READY"
    | "PROJECTION_PROVIDER_UNAVAILABLE"
    | "TOO_LARGE"
    | "TIMED_OUT";
  reasonDetail?: string;
}

interface Parse {
  tree: SyntaxTree;
  edict?: EdictProjection;
  failure?: Failure;
}

/** One version of a text. Each step of reading it runs once, when something first asks for its result. */
export class BufferDocument {
  #parse: Parse | undefined;
  #reading: Reading | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly source: Source,
  ) {}

  /** A tree of one node where no grammar has read the text. */
  get tree(): SyntaxTree {
    return this.#parsed().tree;
  }

  get edict(): EdictProjection | undefined {
    return this.#parsed().edict;
  }

  get failure(): Failure | undefined {
    return this.#parsed().failure;
  }

  /** The text has errors, so some of its structure may be missing. */
  get partial(): boolean {
    const { tree, edict } = this.#parsed();
    if (!edict) return tree.errors.length > 0;
    return edict.status.status === "error" || edict.diagnostics.items.length > 0 || edict.syntax.state !== "available";
  }

  get reading(): Reading | undefined {
    const parse = this.#parsed();
    if (parse.failure || parse.edict) return undefined;
    try {
      this.#reading ??= readyEngine()!.read(this.source.language!, parse.tree);
    } catch (error) {
      parse.failure = limitOf(error);
    }
    return this.#reading;
  }

  get symbols(): SymbolFact[] {
    return this.reading?.facts.symbols ?? [];
  }

  #parsed(): Parse {
    const wasEarly = this.#parse?.failure?.reason === "PARSER_RUNTIME_NOT_READY";
    if (!this.#parse || (wasEarly && readyEngine())) this.#parse = parse(this);
    return this.#parse;
  }
}

function parse({ path, text, source: { language, provider, basis } }: BufferDocument): Parse {
  const tree = plainTree(text);
  if (!language && !provider) return { tree, failure: { reason: "UNSUPPORTED_LANGUAGE" } };
  if (text.length > MAX_LENGTH) {
    return { tree, failure: { reason: "TOO_LARGE", reasonDetail: `more than ${MAX_LENGTH} characters` } };
  }
  try {
    if (provider) {
      const emit = ["syntax", "diagnostics", "core", "targetIr"] as const;
      return { tree, edict: provider.project({ name: path, content: text, emit, basis }) };
    }
    const parsed = readyEngine()?.parseTree(language!, text);
    return parsed ? { tree: parsed } : { tree, failure: { reason: "PARSER_RUNTIME_NOT_READY" } };
  } catch (error) {
    if (!provider) return { tree, failure: limitOf(error) };
    return { tree, failure: { reason: "PROJECTION_PROVIDER_UNAVAILABLE", reasonDetail: messageOf(error) } };
  }
}

function limitOf(error: unknown): Failure {
  if (!(error instanceof GraftError && (error.code === "TOO_LARGE" || error.code === "TIMED_OUT"))) throw error;
  return { reason: error.code, reasonDetail: error.message };
}
