// Facts as bytes: the length of the numbers, the numbers as varints, then the strings as UTF-8, each ended by a NUL.
// A function has one loop, because V8 compiles a long one whole for each loop that gets hot.
import { type Facts, REF_KINDS, REF_STRIDE, RefField, SYMBOL_KINDS, type SymbolFact } from "./facts.js";
import { OPERANDS, Operand, TERM_STRIDE } from "./terms.js";

const HEADER_BYTES = 4;
/** The package's name and the slice come before it among the strings. */
const FIRST_NAME = 2;
const MAX_VARINT_BYTES = 5;
const NUMBERS_A_SYMBOL = 13;

// Scratch space, shared between calls: the numbers before they become varints, or after.
let numbers = new Int32Array(0);
let varints = Buffer.alloc(0);

export function encodeFacts(facts: Facts): Uint8Array {
  const { symbols, imports, exports, refs, terms, names, words, grams, quoted, errorLines } = facts;
  const head = [names.length, symbols.length, imports.length, exports.length, terms.length / TERM_STRIDE];
  head.push(refs.length / REF_STRIDE, words.length, grams.length, quoted.length, errorLines.length, ...errorLines);
  head.push(facts.lines, facts.syntaxHash, facts.outsideHash, Number(facts.generated));
  head.push(Number(facts.slice.isActive), facts.checksum, Number(facts.isHashed));
  const strings = [facts.packageName, facts.slice.json].concat(names);
  const fixed = head.length + symbols.length * NUMBERS_A_SYMBOL + (imports.length + exports.length) * 2;
  const out = roomFor(fixed + words.length + grams.length + quoted.length + terms.length + refs.length);

  out.set(head);
  let count = writeSymbols(symbols, out, head.length, strings);
  imports.forEach(({ specifier, line, flags }) => {
    strings.push(specifier);
    out[count++] = line;
    out[count++] = flags;
  });
  exports.forEach(({ name, term, owner, unlisted }) => {
    strings.push(name);
    out[count++] = term;
    out[count++] = (owner + 1) * 2 + Number(unlisted);
  });
  for (const column of [grams, quoted]) {
    out.set(column, count);
    count += column.length;
  }
  count = writeRefs(refs, out, writeTerms(terms, out, writeWords(words, out, count)));

  const mostBytes = HEADER_BYTES + count * MAX_VARINT_BYTES;
  if (varints.length < mostBytes) varints = Buffer.allocUnsafeSlow(mostBytes);
  const end = packVarints(out, count, varints);
  varints.writeUInt32LE(end, 0);
  const text = strings.join("\0");
  const bytes = Buffer.allocUnsafe(end + Buffer.byteLength(text));
  varints.copy(bytes, 0, 0, end);
  bytes.write(text, end);
  return bytes;
}

/** Throws on bytes that `encodeFacts` cannot have made. What it returns is safe to link, or else has no terms and references. */
export function decodeFacts(input: Uint8Array, forLinking = true): Facts {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.byteLength);
  const end = below(bytes.readUInt32LE(0), bytes.length + 1);
  const strings = bytes.toString("utf8", end).split("\0");
  const from = roomFor(end);
  const count = unpackVarints(bytes, end, from);

  let at = 0;
  const size = () => below(from[at++], end);
  const [nameCount, symbolCount, importCount, exportCount] = [
    below(from[at++], strings.length),
    size(),
    size(),
    size(),
  ];
  const [termCount, refCount, wordCount, gramCount, quotedCount] = [size(), size(), size(), size(), size()];
  check(strings.length === FIRST_NAME + nameCount + symbolCount * 3 + importCount + exportCount);
  const errorLines = Array.from({ length: size() }, () => from[at++]);
  const [lines, syntaxHash, outsideHash, generated] = [from[at++], from[at++], from[at++], from[at++] === 1];
  const slice = { isActive: from[at++] === 1, json: strings[1] };
  const checksum = from[at++] >>> 0;
  const isHashed = from[at++] === 1;

  const symbols = readSymbols(from, at, symbolCount, termCount, strings, FIRST_NAME + nameCount);
  at += symbolCount * NUMBERS_A_SYMBOL;
  let string = FIRST_NAME + nameCount + symbolCount * 3;
  const imports = strings
    .slice(string, string + importCount)
    .map((specifier) => ({ specifier, line: from[at++], flags: from[at++] }));
  string += importCount;
  const exports = strings.slice(string).map((name) => {
    const term = below(from[at++], termCount);
    const place = below(from[at++], (symbolCount + 1) * 2);
    return { name, term, owner: (place >> 1) - 1, unlisted: (place & 1) === 1 };
  });
  const [grams, quoted] = [gramCount, quotedCount].map((length) => {
    at += length;
    return new Uint32Array(from.subarray(at - length, at));
  });
  const words = readWords(from, at, wordCount);
  at += wordCount;

  const terms = new Int32Array(forLinking ? termCount * TERM_STRIDE : 0);
  const refs = new Int32Array(forLinking ? refCount * REF_STRIDE : 0);
  at = readTerms(from, at, terms, [2 ** 30, termCount, nameCount, symbolCount, importCount]);
  at = readRefs(from, at, refs, termCount, symbolCount);
  check(forLinking ? at === count : at <= count);

  const names = strings.slice(FIRST_NAME, FIRST_NAME + nameCount);
  const packageName = strings[0];
  return {
    symbols,
    imports,
    exports,
    refs,
    terms,
    names,
    words,
    checksum,
    grams,
    quoted,
    isHashed,
    syntaxHash,
    outsideHash,
    lines,
    errorLines,
    packageName,
    generated,
    slice,
  };
}

function roomFor(count: number): Int32Array {
  if (numbers.length < count) numbers = new Int32Array(count * 2);
  return numbers;
}

function packVarints(from: Int32Array, count: number, bytes: Uint8Array): number {
  let at = HEADER_BYTES;
  for (let i = 0; i < count; i++) {
    let rest = from[i];
    for (; rest & ~127; rest >>>= 7) bytes[at++] = rest | 128;
    bytes[at++] = rest;
  }
  return at;
}

function unpackVarints(bytes: Uint8Array, end: number, out: Int32Array): number {
  let count = 0;
  for (let at = HEADER_BYTES, value = 0, shift = 0; at < end; at++) {
    value |= (bytes[at] & 127) << shift;
    shift += 7;
    if (bytes[at] > 127) continue;
    out[count++] = value;
    value = 0;
    shift = 0;
  }
  return count;
}

function writeSymbols(symbols: readonly SymbolFact[], out: Int32Array, start: number, strings: string[]): number {
  let at = start;
  for (let index = 0; index < symbols.length; index++) {
    const symbol = symbols[index];
    strings.push(symbol.name, symbol.owner, symbol.signature.slice(symbol.name.length));
    out[at++] = SYMBOL_KINDS.indexOf(symbol.kind);
    out[at++] = symbol.flags;
    out[at++] = symbol.parent + 1;
    out[at++] = symbol.line;
    out[at++] = symbol.column;
    out[at++] = symbol.line - symbol.firstLine;
    out[at++] = symbol.endLine - symbol.line;
    out[at++] = symbol.signatureHash;
    out[at++] = symbol.bodyHash;
    out[at++] = symbol.value;
    out[at++] = symbol.bases;
    out[at++] = symbol.typeParameters;
    out[at++] = symbol.extending;
  }
  return at;
}

function readSymbols(
  from: Int32Array,
  start: number,
  count: number,
  termCount: number,
  strings: readonly string[],
  firstString: number,
): SymbolFact[] {
  const symbols: SymbolFact[] = [];
  for (let at = start, string = firstString; symbols.length < count; at += NUMBERS_A_SYMBOL, string += 3) {
    const line = from[at + 3];
    symbols.push({
      name: strings[string],
      kind: SYMBOL_KINDS[below(from[at], SYMBOL_KINDS.length)],
      flags: from[at + 1],
      parent: below(from[at + 2], symbols.length + 1) - 1,
      owner: strings[string + 1],
      line,
      column: from[at + 4],
      firstLine: line - from[at + 5],
      endLine: line + from[at + 6],
      signature: strings[string] + strings[string + 2],
      signatureHash: from[at + 7],
      bodyHash: from[at + 8],
      value: below(from[at + 9], termCount),
      bases: below(from[at + 10], termCount),
      typeParameters: below(from[at + 11], termCount),
      extending: below(from[at + 12], termCount),
    });
  }
  return symbols;
}

function writeWords(words: Uint32Array, out: Int32Array, start: number): number {
  out.set(words, start);
  for (let at = start + words.length - 1; at > start; at--) out[at] -= out[at - 1];
  return start + words.length;
}

function readWords(from: Int32Array, start: number, count: number): Uint32Array {
  const words = from.slice(start, start + count);
  for (let i = 1; i < words.length; i++) words[i] += words[i - 1];
  return new Uint32Array(words.buffer);
}

function writeTerms(terms: Int32Array, out: Int32Array, start: number): number {
  let at = start;
  for (let row = 0, term = 0; row < terms.length; row += TERM_STRIDE, term++) {
    const shape = OPERANDS[terms[row]];
    out[at++] = terms[row];
    for (let i = 0; i < shape.length; i++) {
      const operand = terms[row + 1 + i];
      // Operands mostly stand just before their term.
      out[at++] = shape[i] === Operand.Term && operand !== 0 ? zigzag(term - operand) + 1 : operand;
    }
  }
  return at;
}

/** `limits` is by `Operand`. */
function readTerms(from: Int32Array, start: number, terms: Int32Array, limits: readonly number[]): number {
  let at = start;
  for (let row = 0, term = 0; row < terms.length; row += TERM_STRIDE, term++) {
    terms[row] = below(from[at++], OPERANDS.length);
    const shape = OPERANDS[terms[row]];
    for (let i = 0; i < shape.length; i++) {
      const stored = from[at++];
      const operand = shape[i] === Operand.Term && stored !== 0 ? term - unzigzag(stored - 1) : stored;
      terms[row + 1 + i] = below(operand, limits[shape[i]]);
    }
  }
  return at;
}

function writeRefs(refs: Int32Array, out: Int32Array, start: number): number {
  let at = start;
  for (let row = 0, term = 0, line = 0, within = -1; row < refs.length; row += REF_STRIDE) {
    const moved = refs[row + RefField.Within] === within ? 0 : 1;
    out[at++] = zigzag(refs[row + RefField.Term] - term);
    out[at++] = ((refs[row + RefField.Line] - line) * 16 + refs[row + RefField.Kind]) * 2 + moved;
    out[at++] = refs[row + RefField.Column];
    term = refs[row + RefField.Term];
    line = refs[row + RefField.Line];
    within = refs[row + RefField.Within];
    if (moved) out[at++] = within + 1;
  }
  return at;
}

function readRefs(from: Int32Array, start: number, refs: Int32Array, termCount: number, symbolCount: number): number {
  let at = start;
  for (let row = 0, term = 0, line = 0, within = -1; row < refs.length; row += REF_STRIDE) {
    term = below(term + unzigzag(from[at++]), termCount);
    const packed = from[at++];
    line += packed >>> 5;
    refs[row + RefField.Term] = term;
    refs[row + RefField.Line] = line;
    refs[row + RefField.Kind] = below((packed >> 1) & 15, REF_KINDS.length);
    refs[row + RefField.Column] = from[at++];
    if (packed & 1) within = below(from[at++], symbolCount + 1) - 1;
    refs[row + RefField.Within] = within;
  }
  return at;
}

function zigzag(value: number): number {
  return (value << 1) ^ (value >> 31);
}

function unzigzag(value: number): number {
  return (value >>> 1) ^ -(value & 1);
}

function below(value: number, limit: number): number {
  check(value >= 0 && value < limit);
  return value;
}

function check(holds: boolean): void {
  if (!holds) throw new Error("The cached facts are damaged.");
}
