import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Language as Grammar, Parser } from "web-tree-sitter";
import { GraftError } from "../model/errors.js";
import { installedFile } from "../model/install.js";
import type { Vocabulary } from "../model/syntax.js";
import type { GrammarMemory } from "./flatten.js";

export interface LoadedGrammar extends GrammarMemory {
  parser: Parser;
}

const PAGES_PER_MB = 16;
/** V8's optimising compiler spends seconds on these grammars' huge lexers, and on Node 24 from 0.1 to 3 GB each. */
const UNOPTIMISED = new Set([
  "bash",
  "c",
  "cpp",
  "csharp",
  "dart",
  "kotlin",
  "markdown",
  "ruby",
  "scala",
  "swift",
  "yaml",
]);
const TIERING_FLAGS = ["wasm-tier-up", "wasm-dynamic-tiering", "wasm-lazy-compilation"];
const grammars = new Map<string, LoadedGrammar>();
let starting: Promise<void> | undefined;
let memory: WebAssembly.Memory | undefined;

export function startRuntime(): Promise<void> {
  starting ??= (async () => {
    const wasmMemory = new WebAssembly.Memory({ initial: 32 * PAGES_PER_MB, maximum: 2048 * PAGES_PER_MB });
    // With an empty event loop, Node would resume from its wait for V8's background jobs, and then go back to it.
    const keepAlive = setInterval(() => {}, 1000);
    await Parser.init({ wasmMemory }).finally(() => clearInterval(keepAlive));
    memory = wasmMemory;
  })();
  return starting;
}

/** The grammar in `grammars/<name>`, loaded on its first use. */
export function grammarNamed(name: string): LoadedGrammar {
  let loaded = grammars.get(name);
  if (!loaded) {
    if (!memory) throw new GraftError("PARSER_RUNTIME_NOT_READY", "The parser has not been started.");
    const grammar = Grammar.loadSync(compile(name));
    const parser = new Parser().setLanguage(grammar);
    loaded = { memory, address: addressOf(grammar), vocabulary: vocabularyOf(grammar), parser };
    grammars.set(name, loaded);
  }
  return loaded;
}

function compile(name: string): WebAssembly.Module {
  const bytes = readFileSync(installedFile("grammars", name, "grammar.wasm"));
  if (!UNOPTIMISED.has(name)) return new WebAssembly.Module(bytes);
  // A module keeps the strategy that it was compiled under, so the rest of the process gets the usual one back.
  for (const flag of TIERING_FLAGS) setFlagsFromString(`--no-${flag}`);
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    for (const flag of TIERING_FLAGS.toReversed()) setFlagsFromString(`--${flag}`);
  }
}

/** web-tree-sitter keeps an object's address in WASM memory at index 0. */
export function addressOf(object: object): number {
  return (object as [number])[0];
}

function vocabularyOf(grammar: Grammar): Vocabulary {
  // As property keys the names are interned, so comparing one with a literal compares pointers.
  const intern = (name: string | null | undefined) => Object.keys({ [name ?? ""]: 0 })[0];
  const types = Array.from({ length: grammar.nodeTypeCount }, (_, id) => intern(grammar.types[id]));
  return {
    types: [...types, "ERROR"],
    named: Uint8Array.from([...types.map((_, id) => Number(grammar.nodeTypeIsNamed(id))), 1]),
    comment: Uint8Array.from([...types.map((name) => Number(name.endsWith("comment"))), 0]),
    fields: Array.from({ length: grammar.fieldCount + 1 }, (_, id) => intern(grammar.fields[id])),
  };
}
