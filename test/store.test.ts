import { randomBytes } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { factKey, fromRecord, toRecord } from "../src/extract/fact-record.js";
import { decodeFacts, encodeFacts } from "../src/model/facts-codec.js";
import { TextColumn } from "../src/model/text-column.js";
import { createCache, removeAbandonedFiles } from "../src/store/cache-folder.js";
import { ColumnFile, DamagedIndex } from "../src/store/column-file.js";
import { encodeColumns } from "../src/store/column-writer.js";
import { OwnFolder } from "../src/store/own-folder.js";
import { PackStore } from "../src/store/pack-store.js";
import { open } from "./support/indexing.js";
import { makeFolder } from "./support/repo.js";

describe("a column file", () => {
  const columns = {
    empty: new Uint32Array(),
    tiny: Uint32Array.of(0, 255),
    small: Uint32Array.of(256, 65_535),
    wide: Uint32Array.of(1, 2 ** 32 - 1),
    signed: Int32Array.of(-4, 7),
    real: Float32Array.of(0.25),
    text: TextColumn.of(["", "é", "日本"]),
  };
  const bytes = Buffer.concat(encodeColumns("here", { note: 1 }, columns));
  const write = (folder: string, content: Uint8Array) => {
    writeFileSync(path.join(folder, "columns"), content);
    return path.join(folder, "columns");
  };

  test("gives back what was written, under the same binding only", () => {
    const file = write(makeFolder(), bytes);
    expect({ ...ColumnFile.open(file, "here")!.columns }).toEqual(columns);
    expect(ColumnFile.open(file, "elsewhere")).toBeUndefined();
  });

  test("is rejected with a bit flipped in any byte, or cut at any length", () => {
    const folder = makeFolder();
    const accepted = (content: Uint8Array) => ColumnFile.open(write(folder, content), "here")?.readAll() ?? false;
    const flipped = (at: number) => bytes.map((byte, i) => (i === at ? byte ^ (1 << (at % 8)) : byte));
    expect(accepted(bytes)).toBe(true);
    expect([...bytes.keys()].filter((at) => accepted(flipped(at)) || accepted(bytes.subarray(0, at)))).toEqual([]);
  });

  test("never serves a column that was damaged after opening", () => {
    const file = write(makeFolder(), bytes);
    const opened = ColumnFile.open(file, "here")!;
    expect(opened.columns.tiny).toEqual(columns.tiny);
    truncateSync(file, bytes.length - 1);
    expect(() => opened.columns.text).toThrow(DamagedIndex);
    expect(opened.isSound()).toBe(false);
  });
});

test("the fact decoders reject or survive any garbage", async () => {
  const text = 'import { a } from "./a";\nexport class B<T> extends a { run(x: T) { return a.b(x); } }';
  const [facts] = await open(makeFolder()).factsOf([{ path: "b.ts", text }]);
  const [encoded, record] = [encodeFacts(facts!), toRecord("key", facts!)];
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.property(damage, fc.nat(), (changes, cut) => {
    const damaged = (bytes: Uint8Array) => {
      const copy = Uint8Array.from(bytes);
      for (const [at, value] of changes) copy[at % copy.length] = value;
      return cut % 3 ? copy : copy.subarray(0, cut % copy.length);
    };
    let decoded = fromRecord(damaged(record));
    try {
      decoded = decodeFacts(damaged(encoded));
    } catch {}
    // Whatever gets through is no larger than its bytes can account for.
    for (const list of Object.values(decoded ?? {})) expect(list.length ?? 0).toBeLessThanOrEqual(encoded.length);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

describe("the pack store", () => {
  const limits = { packBytes: 4000, smallPacks: 4, spareBytes: 20_000 };
  const keyOf = (n: number) => factKey("test", Buffer.from(String(n)));
  const recordOf = (key: string) => {
    const record = randomBytes(500);
    record.writeUInt32BE(crc32(record.subarray(4), crc32(key)));
    return { value: record };
  };
  const storeIn = (location: string) => {
    const store = new PackStore(new OwnFolder(location), limits);
    store.open();
    return store;
  };
  const packsIn = (location: string) =>
    readdirSync(path.join(location, "cache"))
      .filter((name) => name.endsWith(".facts"))
      .map((name) => path.join(location, "cache", name));
  const add = (location: string, numbers: number[], live: number[] = []) => {
    const store = storeIn(location);
    for (const key of numbers.map(keyOf)) store.set(key, recordOf(key));
    store.tidy(() => live.map(keyOf));
    store.close();
  };
  const held = (location: string, numbers: number[]) => {
    const store = storeIn(location);
    const found = numbers.filter((n) => store.get(keyOf(n)));
    store.close();
    return found;
  };

  test("stays within its bounds, and keeps what is live and what is recent", () => {
    const location = makeFolder();
    const live = [0, 1, 2, 3, 4];
    add(location, live, live);
    for (let n = 5; n < 300; n++) {
      add(location, [n], live);
      const packs = packsIn(location);
      expect(packs.length).toBeLessThan(20);
      expect(packs.reduce((bytes, pack) => bytes + statSync(pack).size, 0)).toBeLessThan(24_000);
    }
    expect(held(location, [...live, 5, 100, 298, 299])).toEqual([...live, 298, 299]);
  });

  test("serves a reader whose packs another process removes", () => {
    const location = makeFolder();
    add(location, [1]);
    const reader = storeIn(location);
    storeIn(location).clear();
    expect([Boolean(reader.get(keyOf(1))), held(location, [1])]).toEqual([true, []]);
    reader.close();
  });

  test("loses only the damaged record, until it is written again", () => {
    const location = makeFolder();
    add(location, [1, 2]);
    const [pack] = packsIn(location);
    const bytes = readFileSync(pack);
    bytes[bytes.length - 1] ^= 1;
    writeFileSync(pack, bytes);
    expect(held(location, [1, 2])).toHaveLength(1);
    add(location, [1, 2]);
    expect(held(location, [1, 2])).toEqual([1, 2]);
  });

  test("deletes one record and keeps its neighbours", () => {
    const location = makeFolder();
    add(location, [1, 2]);
    const store = storeIn(location);
    expect([store.delete(keyOf(1)), store.delete(keyOf(3))]).toEqual([true, false]);
    store.close();
    expect(held(location, [1, 2])).toEqual([2]);
  });

  test("believes nothing that was copied from elsewhere", () => {
    const [location, copy] = [makeFolder(), makeFolder()];
    add(location, [1]);
    cpSync(location, copy, { recursive: true, preserveTimestamps: true });
    expect([held(location, [1]), held(copy, [1]), packsIn(copy)]).toEqual([[1], [], []]);
  });
});

test("what a killed writer left behind is removed, and a write under way is not", () => {
  const location = makeFolder({ "cache/old.tmp": "", "cache/new.tmp": "" });
  const folder = new OwnFolder(location);
  createCache(folder);
  utimesSync(path.join(location, "cache/old.tmp"), 1e9, 1e9);
  removeAbandonedFiles(folder);
  expect(readdirSync(path.join(location, "cache")).sort()).toEqual(["CACHEDIR.TAG", "new.tmp"]);
});
