import { type Table, tableAt, textsOf } from "../languages/manifest-values.js";
import { type Client, configFileOf, SERVER_NAME } from "./clients.js";
import { type Edit, remainder } from "./edit.js";
import { readJson, removeJson, setJson } from "./json-edit.js";
import { type Launch, serverCommand } from "./launch.js";
import { readToml, setTomlTable } from "./toml-edit.js";

/** Settings that say how to reach a server. An entry's other settings, such as `env`, are the user's. */
const TRANSPORT_KEYS = ["type", "url", "httpUrl", "serverUrl", "command", "args"];

export function addServer(launch: Launch, client: Client): Edit {
  const file = configFileOf(launch.root, client);
  return {
    file,
    apply(text = "") {
      const current = serverIn(file, text, client);
      const before = commandLineOf(current);
      const ours = serverCommand(launch, client);
      const extra = before.slice(ours.length);
      // Options that the user added to our command, such as `--tools all`, stay.
      const isOurs = ours.every((word, index) => word === before[index]) && !extra.some(isOwnOption);
      const wanted = serverEntry(client, isOurs ? [...ours, ...extra] : ours);
      const kept = Object.entries(tableAt(current)).filter(
        ([key, value]) => !TRANSPORT_KEYS.includes(key) || (key === "type" && value === "stdio"),
      );
      const entry = { ...wanted, ...client.defaults, ...Object.fromEntries(kept), ...wanted };
      const replaced = current !== undefined && !isOurs ? [before.join(" ") || `the ${SERVER_NAME} entry`] : [];
      return { text: withServer(file, text, client, entry), replaced };
    },
  };
}

export function removeServer(root: string, client: Client): Edit {
  const file = configFileOf(root, client);
  return { file, apply: (text) => remainder(text, withServer(file, text ?? "", client, undefined)) };
}

export function serverEntry(client: Client, [command, ...args]: string[]): Table {
  return client.entry?.(command!, args) ?? { command, args };
}

/** The `graft` entry of a client's config, if it has one. */
export function serverIn(file: string, text: string, client: Client): unknown {
  return tableAt(isToml(file) ? readToml(text) : readJson(text), client.key)[SERVER_NAME];
}

export function commandLineOf(entry: unknown): string[] {
  const { command, args } = tableAt(entry);
  return [...textsOf(command), ...textsOf(args)];
}

function withServer(file: string, text: string, client: Client, entry: Table | undefined): string {
  const path: [string, string] = [client.key, SERVER_NAME];
  if (isToml(file)) return setTomlTable(text, path, entry);
  const current = Object.keys(tableAt(serverIn(file, text, client)));
  if (!entry) {
    const edited = removeJson(text, path);
    // The file may hold the key twice.
    return edited === text ? text : withServer(file, edited, client, undefined);
  }
  if (current.length === 0) return setJson(text, path, entry);
  const updated = Object.keys(entry).reduce((edited, key) => setJson(edited, [...path, key], entry[key]), text);
  return current.filter((key) => !(key in entry)).reduce((edited, key) => removeJson(edited, [...path, key]), updated);
}

function isOwnOption(word: string): boolean {
  return word === "--runtime" || word === "--cwd";
}

function isToml(file: string): boolean {
  return file.endsWith(".toml");
}
