import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import type * as z from "zod/mini";
import { OwnFolder } from "../store/own-folder.js";
import { parseStored } from "../tools/stored-json.js";
import { daemonFolder, makeDaemonFolder } from "./places.js";

/**
 * A folder with a JSON file for each record, replaced whole. So a crash loses none, and the operator's CLI and a
 * running daemon need no lock between them.
 */
export class Records<Schema extends z.ZodMiniType> {
  constructor(
    readonly name: string,
    readonly schema: Schema,
  ) {}

  /** A damaged record counts as none. */
  get(id: string): z.output<Schema> | undefined {
    return parseStored(this.schema, this.#folder.read(fileOf(id)));
  }

  all(): z.output<Schema>[] {
    const { location } = this.#folder;
    const files = existsSync(location) ? readdirSync(location).filter((file) => file.endsWith(".json")) : [];
    return files.sort().flatMap((file) => this.get(path.basename(file, ".json")) ?? []);
  }

  /** Throws `WRITE_FAILED`. */
  put(id: string, record: z.output<Schema>): void {
    makeDaemonFolder();
    this.#folder.write(fileOf(id), [JSON.stringify(record)], { durable: true });
  }

  get #folder(): OwnFolder {
    return new OwnFolder(path.join(daemonFolder(), this.name));
  }
}

function fileOf(id: string): string {
  return `${id.replace(":", "-")}.json`;
}
