import type Keyv from "keyv";
import { type FactRecord, isIntact } from "../extract/fact-record.js";
import { messageOf } from "../model/errors.js";
import { FACTS_VERSION } from "../model/install.js";

const BATCH = 256;
const PATIENCE_MS = 3000;
/** After a failure, a server carries on alone for this long. */
const RETRY_MS = 60_000;
/** Every release has keys of its own, so old ones must leave by themselves. */
const TTL_MS = 30 * 24 * 60 * 60 * 1000;

interface Connection {
  keyv: Keyv<string>;
  destroy(): void;
}

/** Fact records on Redis or Valkey. Whatever goes wrong there costs one warning, and the caller parses instead. */
export class SharedCache {
  #connection: Promise<Connection> | undefined;
  #failedAt = Number.NEGATIVE_INFINITY;
  #warned = false;

  constructor(
    private readonly url: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** Hands over each record that is there and checks out. */
  async fetch(keys: readonly string[], found: (key: string, record: FactRecord) => Promise<void>): Promise<void> {
    for (const batch of batches(keys)) {
      const values = (await this.#ask((keyv) => keyv.getMany<string>(batch))) ?? [];
      for (const [i, value] of values.entries()) {
        if (value === undefined) continue;
        const record = Buffer.from(value, "base64");
        if (isIntact(batch[i], record)) await found(batch[i], record);
        else this.#warnOnce("holds damaged entries");
      }
    }
  }

  /** Gives how many records the cache took. */
  async store(keys: readonly string[], recordOf: (key: string) => FactRecord | undefined): Promise<number> {
    let stored = 0;
    for (const batch of batches(keys)) {
      const entries = batch.flatMap((key) => {
        const record = recordOf(key);
        return record ? [{ key, value: Buffer.from(record).toString("base64"), ttl: TTL_MS }] : [];
      });
      if (entries.length === 0) continue;
      if (!(await this.#ask((keyv) => keyv.setMany(entries).then(() => true)))) break;
      stored += entries.length;
    }
    return stored;
  }

  /** An open socket would keep the process alive. The next request connects again. */
  disconnect(): void {
    this.#connection?.then((connection) => connection.destroy()).catch(() => {});
    this.#connection = undefined;
  }

  async #ask<T>(request: (keyv: Keyv<string>) => Promise<T>): Promise<T | undefined> {
    if (Date.now() - this.#failedAt < RETRY_MS) return undefined;
    let timer: NodeJS.Timeout | undefined;
    try {
      this.#connection ??= connect(this.url);
      const { keyv } = await this.#connection;
      const late = new Promise<never>((_, reject) => {
        timer = setTimeout(() => reject(new Error(`no answer in ${PATIENCE_MS / 1000} s`)), PATIENCE_MS);
      });
      return await Promise.race([request(keyv), late]);
    } catch (error) {
      this.#failedAt = Date.now();
      this.disconnect();
      this.#warnOnce(`cannot be used (${withoutPassword(messageOf(error), this.url)})`);
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  #warnOnce(trouble: string): void {
    if (!this.#warned) this.warn(`The shared cache in GRAFT_CACHE_URL ${trouble}; parsing locally instead.`);
    this.#warned = true;
  }
}

async function connect(url: string): Promise<Connection> {
  if (!/^rediss?:\/\/[^/]/.test(url) || !URL.canParse(url)) throw new Error("it is not a redis:// or rediss:// URL");
  const { createClient, createKeyv } = await import("@keyv/redis");
  const client = createClient({ url, socket: { reconnectStrategy: false, connectTimeout: PATIENCE_MS } });
  const options = { namespace: `graft:${FACTS_VERSION}`, throwOnConnectError: true, throwOnErrors: true };
  const keyv = createKeyv(client as never, options);
  // The value is the whole entry: Redis keeps the expiry, and nothing that a stranger wrote gets parsed.
  keyv.serialize = ({ value }) => String(value);
  keyv.deserialize = (value) => ({ value: value as never });
  // Every failure also reaches the request that met it.
  keyv.on("error", () => {});
  return { keyv, destroy: () => void (client.isOpen && client.destroy()) };
}

function withoutPassword(message: string, url: string): string {
  const password = URL.canParse(url) ? new URL(url).password : "";
  const spellings = password ? [password, new URLSearchParams(`p=${password}`).get("p")!] : [];
  return spellings.reduce((text, secret) => text.replaceAll(secret, "***"), message);
}

function* batches<T>(items: readonly T[]): Generator<T[]> {
  for (let at = 0; at < items.length; at += BATCH) yield items.slice(at, at + BATCH);
}
