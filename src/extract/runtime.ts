import { readFileSync } from "node:fs";
import { Language as Grammar, Parser } from "web-tree-sitter";
import { GraftError } from "../model/errors.js";
import { installedFile } from "../model/install.js";
import type { Vocabulary } from "../model/syntax.js";
import type { GrammarMemory } from "./flatten.js";

export interface LoadedGrammar extends GrammarMemory {
  parser: Parser;
}

const PAGES_PER_MB = 16;
const grammars = new Map<string, LoadedGrammar>();
let starting: Promise<void> | undefined;
let memory: WebAssembly.Memory | undefined;

export function startRuntime(): Promise<void> {
  starting ??= (async () => {
    const wasmMemory = new WebAssembly.Memory({ initial: 32 * PAGES_PER_MB, maximum: 2048 * PAGES_PER_MB });
    await Parser.init({ wasmMemory });
    memory = wasmMemory;
  })();
  return starting;
}

/** The grammar in `grammars/<name>`, loaded on its first use. */
export function grammarNamed(name: string): LoadedGrammar {
  let loaded = grammars.get(name);
  if (!loaded) {
    if (!memory) throw new GraftError("PARSER_RUNTIME_NOT_READY", "The parser has not been started.");
    const grammar = Grammar.loadSync(
      new WebAssembly.Module(readFileSync(installedFile("grammars", name, "grammar.wasm"))),
    );
    const parser = new Parser().setLanguage(grammar);
    loaded = { memory, address: addressOf(grammar), vocabulary: vocabularyOf(grammar), parser };
    grammars.set(name, loaded);
  }
  return loaded;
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
    fields: Array.from({ length: grammar.fieldCount + 1 }, (_, id) => intern(grammar.fields[id])),
  };
}
