import { type GrammarMemory, LanguageWord } from "./grammar-layout.js";

/** A larger table falls out of the processor's cache, and costs memory on every thread. */
const MAX_TABLE_BYTES = 8 * 1024 * 1024;

/**
 * A grammar stores most parser states as lists, which the parser searches at every step. This gives each state a full
 * row, as the grammar's few large states have, and so makes parsing about a tenth faster.
 */
export function unpackParseTable({ memory, address }: GrammarMemory, allocateZeroed: (bytes: number) => number): void {
  const language = address >> 2;
  const field = (offset: LanguageWord) => new Int32Array(memory.buffer)[language + offset];
  const symbols = field(LanguageWord.SymbolCount);
  const states = field(LanguageWord.StateCount);
  const largeStates = field(LanguageWord.LargeStateCount);
  const table = states * symbols * 2 <= MAX_TABLE_BYTES && allocateZeroed(states * symbols * 2);
  if (!table) return;

  const rows = new Uint16Array(memory.buffer, table, states * symbols);
  const lists = new Uint16Array(memory.buffer, field(LanguageWord.SmallParseTable));
  const listStarts = new Uint32Array(memory.buffer, field(LanguageWord.SmallParseTableMap), states - largeStates);
  rows.set(new Uint16Array(memory.buffer, field(LanguageWord.ParseTable), largeStates * symbols));
  for (let i = 0; i < listStarts.length; i++) fillRow(rows, (largeStates + i) * symbols, lists, listStarts[i]);

  const words = new Int32Array(memory.buffer);
  words[language + LanguageWord.ParseTable] = table;
  words[language + LanguageWord.LargeStateCount] = states;
}

/** A list is a count of groups; a group is a value, a count, and the symbols that have that value. */
function fillRow(rows: Uint16Array, row: number, lists: Uint16Array, start: number): void {
  let at = start;
  for (let groups = lists[at++]; groups > 0; groups--) {
    const value = lists[at++];
    for (let count = lists[at++]; count > 0; count--) rows[row + lists[at++]] = value;
  }
}
