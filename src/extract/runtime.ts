import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Language as Grammar, Parser } from "web-tree-sitter";
import { LANGUAGES } from "../languages/registry.js";
import { GraftError } from "../model/errors.js";
import { installedFile } from "../model/install.js";
import { type Vocabulary, vocabularyOf } from "../model/syntax.js";
import type { GrammarMemory } from "./grammar-layout.js";
import { ownsProcess } from "./threads.js";

export interface LoadedGrammar extends GrammarMemory {
  parser: Parser;
}

interface Runtime {
  wasmMemory: WebAssembly.Memory;
  currentParseCallback(index: number): string;
}

const PAGES_PER_MB = 16;
/** What web-tree-sitter's input buffer holds. */
const INPUT_BYTES = 10 * 1024 - 2;
const TIERING_FLAGS = ["wasm-tier-up", "wasm-dynamic-tiering", "wasm-lazy-compilation"];
const grammars = new Map<string, LoadedGrammar>();
let starting: Promise<void> | undefined;
let runtime: Runtime | undefined;
/** The parser's memory. It turns empty when that grows. */
let heap = Buffer.from(new ArrayBuffer(0));

export function startRuntime(): Promise<void> {
  starting ??= (async () => {
    const wasmMemory = new WebAssembly.Memory({ initial: 32 * PAGES_PER_MB, maximum: 2048 * PAGES_PER_MB });
    // Emscripten adds its exports to the object of options.
    const started = { wasmMemory, instantiateWasm } as unknown as Runtime;
    await Parser.init(started as never);
    runtime = started;
  })();
  return starting;
}

/** The grammar in `grammars/<name>`, loaded on its first use. */
export function grammarNamed(name: string): LoadedGrammar {
  if (!runtime) throw new GraftError("PARSER_RUNTIME_NOT_READY", "The parser has not been started.");
  const { wasmMemory: memory } = runtime;
  let loaded = grammars.get(name);
  if (!loaded) {
    const grammar = Grammar.loadSync(compile(name));
    const parser = new Parser().setLanguage(grammar);
    loaded = { memory, address: addressOf(grammar), vocabulary: vocabularyIn(grammar), parser };
    grammars.set(name, loaded);
  }
  return loaded;
}

function instantiateWasm(imports: { env: object }, receive: (instance: object, module: object) => void): void {
  const file = installedFile("dist", "vendor", "web-tree-sitter.wasm");
  const module = new WebAssembly.Module(readFileSync(file));
  Object.assign(imports.env, { tree_sitter_parse_callback: supplyText });
  const instance = new WebAssembly.Instance(module, imports);
  receive(instance, module);
  // Swift's scanner asks for room for no states, and then uses one. It would start on what an earlier parse left there.
  const calloc = instance.exports.calloc as (count: number, size: number) => number;
  Object.assign(imports.env, { calloc: (count: number, size: number) => calloc(count || 1, size) });
}

/** Fills the parser's input buffer in one native copy, where web-tree-sitter's own callback takes a call a character. */
function supplyText(buffer: number, index: number, _row: number, _column: number, lengthAddress: number): void {
  if (heap.length === 0) heap = Buffer.from(runtime!.wasmMemory.buffer);
  const text = runtime!.currentParseCallback(index);
  const units = heap.write(text, buffer, INPUT_BYTES, "utf16le") / 2;
  // The parser would take half of a surrogate pair for a character.
  heap.writeInt32LE((text.codePointAt(units - 1) ?? 0) > 0xffff ? units - 1 : units, lengthAddress);
}

function readGrammar(name: string): Buffer {
  try {
    return readFileSync(installedFile("grammars", name, "grammar.wasm"));
  } catch (error) {
    throw new GraftError(
      "PARSER_RUNTIME_NOT_READY",
      `the ${name} grammar cannot be read (${(error as NodeJS.ErrnoException).code}); install Graft again`,
    );
  }
}

function compile(name: string): WebAssembly.Module {
  const bytes = readGrammar(name);
  const cost = LANGUAGES.find((each) => each.optimising && (each.grammar ?? each.name) === name)?.optimising;
  // Only the process's flags can stop the optimiser, so in a library's host it is left to run unless that is ruinous.
  if (cost !== "ruinous" && !(cost && ownsProcess())) return new WebAssembly.Module(bytes);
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

function vocabularyIn(grammar: Grammar): Vocabulary {
  const types = Array.from({ length: grammar.nodeTypeCount }, (_, id) => grammar.types[id] ?? "");
  const named = Uint8Array.from([...types.map((_, id) => Number(grammar.nodeTypeIsNamed(id))), 1]);
  const fields = Array.from({ length: grammar.fieldCount + 1 }, (_, id) => grammar.fields[id] ?? "");
  return vocabularyOf([...types, "ERROR"], named, fields);
}
