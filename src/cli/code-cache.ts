// V8's compiled code for the CLI's chunks, in one file for each command. A run reads only the chunks that it loads.

// An `import` of a built-in would load everything that it can export.
const fs = process.getBuiltinModule("node:fs");
const { crc32 } = process.getBuiltinModule("node:zlib");

interface Head {
  /** The kinds of run whose code it has. */
  kinds: string[];
  /** By chunk: where its code starts after the head, its length and its checksum. */
  chunks: Record<number, [number, number, number]>;
}

/** The head's length and checksum. */
const PREAMBLE_BYTES = 8;
const MAX_HEAD_BYTES = 1 << 20;

export class CodeCache {
  readonly head: Head = { kinds: [], chunks: {} };
  #descriptor = -1;
  #bodyAt = 0;

  constructor(private readonly file: string) {
    quietly(() => {
      this.#descriptor = fs.openSync(file, "r");
      const preamble = readAt(this.#descriptor, 0, PREAMBLE_BYTES);
      const head = readAt(this.#descriptor, PREAMBLE_BYTES, Math.min(preamble.readUInt32LE(), MAX_HEAD_BYTES));
      this.#bodyAt = PREAMBLE_BYTES + head.length;
      if (crc32(head) === preamble.readUInt32LE(4)) Object.assign(this.head, JSON.parse(head.toString()));
    });
  }

  /** V8 runs a cache's bytes unchecked, so a damaged one would crash every run. */
  codeOf(chunk: number): Buffer | undefined {
    const [at, length, checksum] = this.head.chunks[chunk] ?? [];
    const code = length ? quietly(() => readAt(this.#descriptor, this.#bodyAt + at, length)) : undefined;
    return code && crc32(code) === checksum ? code : undefined;
  }

  /** Replaces the file with one that has `fresh`, and what it had for the other chunks. */
  save(kind: string, fresh: Map<number, Buffer>): void {
    const head: Head = { kinds: [...new Set([...this.head.kinds, kind])], chunks: {} };
    const body: Buffer[] = [];
    let at = 0;
    for (const chunk of new Set([...fresh.keys(), ...Object.keys(this.head.chunks).map(Number)])) {
      const code = fresh.get(chunk) ?? this.codeOf(chunk);
      if (!code) continue;
      head.chunks[chunk] = [at, code.length, crc32(code)];
      body.push(code);
      at += code.length;
    }
    const text = Buffer.from(JSON.stringify(head));
    const preamble = Buffer.alloc(PREAMBLE_BYTES);
    preamble.writeUInt32LE(text.length);
    preamble.writeUInt32LE(crc32(text), 4);
    const temporary = `${this.file}.${process.pid}`;
    quietly(() => fs.closeSync(this.#descriptor));
    quietly(() => {
      fs.writeFileSync(temporary, Buffer.concat([preamble, text, ...body]), { flag: "wx" });
      fs.renameSync(temporary, this.file);
    });
    quietly(() => fs.rmSync(temporary, { force: true }));
  }
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, position));
}

/** An install that is read-only just starts more slowly. */
function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
