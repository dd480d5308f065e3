// Facts as bytes: the length of the numbers, the numbers as varints, then the strings as UTF-8, each ended by a NUL.
import { type Facts, REF_KINDS, REF_STRIDE, RefField, SYMBOL_KINDS, type SymbolFact } from "./facts.js";
import { OPERANDS, Operand, TERM_STRIDE } from "./terms.js";

const HEADER_BYTES = 4;
const MAX_VARINT_BYTES = 5;

let sharedScratch = Buffer.alloc(0);

export function encodeFacts(facts: Facts): Uint8Array {
  const { symbols, imports, exports, refs, terms, names, words, errorLines } = facts;
  const numberCount = 16 + symbols.length * 14 + (imports.length + exports.length) * 3 + errorLines.length;
  const mostBytes = (numberCount + refs.length + terms.length + words.length) * MAX_VARINT_BYTES;
  if (sharedScratch.length < mostBytes) sharedScratch = Buffer.allocUnsafeSlow(mostBytes);
  const scratch = sharedScratch;
  const strings = [facts.packageName, ...names];
  let at = HEADER_BYTES;
  const write = (value: number) => {
    let rest = value >>> 0;
    for (; rest > 127; rest >>>= 7) scratch[at++] = rest | 128;
    scratch[at++] = rest;
  };
  const writeSigned = (value: number) => write((value << 1) ^ (value >> 31));

  const counts = [names.length, symbols.length, imports.length, exports.length, terms.length / TERM_STRIDE];
  for (const value of [...counts, refs.length / REF_STRIDE, words.length, errorLines.length, ...errorLines])
    write(value);
  for (const value of [facts.lines, facts.syntaxHash, Number(facts.generated)]) write(value);

  for (const symbol of symbols) {
    strings.push(symbol.name, symbol.owner, symbol.signature.slice(symbol.name.length));
    write(SYMBOL_KINDS.indexOf(symbol.kind));
    write(symbol.flags);
    write(symbol.parent + 1);
    write(symbol.line);
    write(symbol.column);
    write(symbol.line - symbol.firstLine);
    write(symbol.endLine - symbol.line);
    write(symbol.signatureHash);
    write(symbol.bodyHash);
    write(symbol.value);
    write(symbol.bases);
    write(symbol.typeParameters);
    write(symbol.extending);
  }
  for (const imported of imports) {
    strings.push(imported.specifier);
    write(imported.line);
    write(imported.flags);
  }
  for (const exported of exports) {
    strings.push(exported.name);
    write(exported.term);
    write((exported.owner + 1) * 2 + Number(exported.unlisted));
  }
  for (let i = 0; i < words.length; i++) write(words[i] - (i ? words[i - 1] : 0));
  for (let row = 0, term = 0; row < terms.length; row += TERM_STRIDE, term++) {
    const shape = OPERANDS[terms[row]];
    write(terms[row]);
    for (let i = 0; i < shape.length; i++) {
      const operand = terms[row + 1 + i];
      // Operands mostly stand just before their term.
      if (shape[i] === Operand.Term && operand !== 0)
        writeSigned(term - operand >= 0 ? term - operand + 1 : term - operand);
      else write(operand);
    }
  }
  for (let row = 0, term = 0, line = 0, within = -1; row < refs.length; row += REF_STRIDE) {
    const moved = refs[row + RefField.Within] !== within;
    writeSigned(refs[row + RefField.Term] - term);
    write(((refs[row + RefField.Line] - line) * 16 + refs[row + RefField.Kind]) * 2 + Number(moved));
    write(refs[row + RefField.Column]);
    if (moved) write(refs[row + RefField.Within] + 1);
    term = refs[row + RefField.Term];
    line = refs[row + RefField.Line];
    within = refs[row + RefField.Within];
  }

  scratch.writeUInt32LE(at, 0);
  const text = strings.join("\0");
  const bytes = Buffer.allocUnsafeSlow(at + Buffer.byteLength(text));
  scratch.copy(bytes, 0, 0, at);
  bytes.write(text, at);
  return bytes;
}

/** Throws on bytes that `encodeFacts` cannot have made. What it returns is safe to link, or else has no terms and references. */
export function decodeFacts(input: Uint8Array, forLinking = true): Facts {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.byteLength);
  const end = bytes.readUInt32LE(0);
  check(end <= bytes.length);
  const strings = bytes.toString("utf8", end).split("\0");
  let at = HEADER_BYTES;
  const read = () => {
    let byte = bytes[at++];
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = bytes[at++];
      value |= (byte & 127) << shift;
    }
    return value >>> 0;
  };
  const signed = (value: number) => (value >>> 1) ^ -(value & 1);
  const within = (value: number, limit: number) => {
    check(value >= 0 && value < limit);
    return value;
  };
  const below = (limit: number) => within(read(), limit);

  const nameCount = below(strings.length);
  const symbolCount = below(end);
  const importCount = below(end);
  const exportCount = below(end);
  const termCount = below(end);
  const refCount = below(end);
  const wordCount = below(end);
  check(strings.length === 1 + nameCount + symbolCount * 3 + importCount + exportCount);
  const errorLines = Array.from({ length: below(end) }, read);
  const [lines, syntaxHash, generated] = [read(), read(), read() === 1];
  let string = 1 + nameCount;

  const symbols: SymbolFact[] = [];
  for (let index = 0; index < symbolCount; index++, string += 3) {
    const kind = SYMBOL_KINDS[below(SYMBOL_KINDS.length)];
    const flags = read();
    const parent = below(index + 1) - 1;
    const line = read();
    symbols.push({
      name: strings[string],
      kind,
      flags,
      parent,
      owner: strings[string + 1],
      line,
      column: read(),
      firstLine: line - read(),
      endLine: line + read(),
      signature: strings[string] + strings[string + 2],
      signatureHash: read(),
      bodyHash: read(),
      value: below(termCount),
      bases: below(termCount),
      typeParameters: below(termCount),
      extending: below(termCount),
    });
  }
  const imports = Array.from({ length: importCount }, () => ({
    specifier: strings[string++],
    line: read(),
    flags: read(),
  }));
  const exports = Array.from({ length: exportCount }, () => {
    const term = below(termCount);
    const place = below((symbolCount + 1) * 2);
    return { name: strings[string++], term, owner: (place >> 1) - 1, unlisted: (place & 1) === 1 };
  });

  const words = new Uint32Array(wordCount);
  for (let i = 0; i < wordCount; i++) words[i] = read() + (i ? words[i - 1] : 0);

  const limits = [2 ** 31, termCount, nameCount, symbolCount, importCount];
  const terms = new Int32Array(forLinking ? termCount * TERM_STRIDE : 0);
  for (let row = 0, term = 0; row < terms.length; row += TERM_STRIDE, term++) {
    terms[row] = below(OPERANDS.length);
    const shape = OPERANDS[terms[row]];
    for (let i = 0; i < shape.length; i++) {
      let operand = read();
      if (shape[i] === Operand.Term && operand !== 0) operand = term - signed(operand) + (operand & 1 ? 0 : 1);
      terms[row + 1 + i] = within(operand, limits[shape[i]]);
    }
  }
  const refs = new Int32Array(forLinking ? refCount * REF_STRIDE : 0);
  for (let row = 0, term = 0, line = 0, symbol = -1; row < refs.length; row += REF_STRIDE) {
    term = within(term + signed(read()), termCount);
    const packed = read();
    line += packed >>> 5;
    refs[row + RefField.Term] = term;
    refs[row + RefField.Line] = line;
    refs[row + RefField.Kind] = within((packed >> 1) & 15, REF_KINDS.length);
    refs[row + RefField.Column] = read();
    if (packed & 1) symbol = below(symbolCount + 1) - 1;
    refs[row + RefField.Within] = symbol;
  }
  check(at === end || !forLinking);

  const names = strings.slice(1, 1 + nameCount);
  return {
    symbols,
    imports,
    exports,
    refs,
    terms,
    names,
    words,
    syntaxHash,
    lines,
    errorLines,
    packageName: strings[0],
    generated,
  };
}

function check(holds: boolean): void {
  if (!holds) throw new Error("The cached facts are damaged.");
}
