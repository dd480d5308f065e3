import { lstatSync, realpathSync } from "node:fs";
import path from "node:path";
import { createPolicy, type Policy } from "../guard/policy.js";
import { readRegularFile } from "../guard/regular-file.js";
import { decodeText } from "../guard/text.js";
import { type Config, DEFAULT_CONFIG } from "../model/config.js";
import { GraftError } from "../model/errors.js";
import type { OwnFolder } from "../store/own-folder.js";
import { statOf } from "../store/stamp.js";

const MAX_SETTINGS_BYTES = 16 * 1024 * 1024;

/** `.graftignore` and `config.json`. They are read on every call, and parsed again only when their text changes. */
export class Settings {
  #policy: { graftignore: string; policy: Policy } | undefined;
  #config: { text: string; config: Config } | undefined;

  constructor(
    private readonly root: string,
    private readonly folder: OwnFolder,
    readonly extraPatterns: readonly string[],
    private readonly isGitIgnored: (path: string) => boolean,
  ) {}

  /** Throws if the file is there but cannot be read: going on without it would serve what it withholds. */
  graftignore(): string {
    const file = path.join(this.root, ".graftignore");
    // It may be a link to anywhere: its patterns reach no reply, and can only withhold more.
    const text = statOf(file)?.isFile() ? readText(realpathSync(file), ".graftignore") : "";
    return [text.replace(/\r\n?/g, "\n"), ...this.extraPatterns].join("\n");
  }

  configText(): string {
    const file = this.folder.find("config.json");
    if (!file || !statOf(file)) return "";
    if (!lstatSync(file).isSymbolicLink()) return readText(file, ".graft/config.json");
    throw new GraftError("BAD_CONFIG", ".graft/config.json is a symlink, which Graft does not follow. Make it a file.");
  }

  policy(): Policy {
    const graftignore = this.graftignore();
    if (this.#policy?.graftignore !== graftignore) {
      this.#policy = { graftignore, policy: createPolicy({ graftignore, isGitIgnored: this.isGitIgnored }) };
    }
    return this.#policy.policy;
  }

  async config(): Promise<Config> {
    const text = this.configText();
    if (!text) return DEFAULT_CONFIG;
    if (this.#config?.text !== text) this.#config = { text, config: (await import("./config.js")).parseConfig(text) };
    return this.#config.config;
  }
}

function readText(file: string, name: string): string {
  const decoded = decodeText(readRegularFile(file, name, MAX_SETTINGS_BYTES));
  if (!decoded) throw new GraftError("BAD_CONFIG", `${name} is not text. Save it as UTF-8.`);
  return decoded.text;
}
