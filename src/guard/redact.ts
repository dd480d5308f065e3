import { createHash } from "node:crypto";
import { REDACTED } from "./redacted.js";
import { findSecretData } from "./secrets/blocks.js";
import { findClientKeys } from "./secrets/clients.js";
import { findSecretColumns } from "./secrets/columns.js";
import { findCommandPasswords } from "./secrets/commands.js";
import { longRunsIn } from "./secrets/long-runs.js";
import { findNamedValues } from "./secrets/named-values.js";
import { findPrivateKeys } from "./secrets/private-keys.js";
import { findProviderTokens } from "./secrets/provider-tokens.js";
import { findCredentials, findUrlPasswords } from "./secrets/transport.js";
import { endOfValue } from "./secrets/unquoted.js";
import { LOOK_BACK, REACH, type Span, type TextKind } from "./secrets/values.js";

export { REDACTED };

/** A table is source whose first line names its columns. */
type FileKind = TextKind | "table";

/** Text further than this from a line has no bearing on what the local rules find in it. */
const MARGIN = 2 * REACH + LOOK_BACK;

/**
 * The ranges of `text` that hold a secret: ascending, apart, each as `[start, end)`. With `from` and `to`, those that
 * touch that part.
 *
 * The rules are our own because this runs over every file that is indexed, synchronously. secretlint's recommended
 * preset is asynchronous and needs Node 22; gitleaks is a separate program.
 */
export function findSecrets(text: string, kind: FileKind = "source", from = 0, to = text.length): Span[] {
  const offset = from > MARGIN ? text.lastIndexOf("\n", from - MARGIN) + 1 : 0;
  const near = text.slice(offset, text.indexOf("\n", to + MARGIN) + 1 || text.length);
  const runs = longRunsIn(near);
  const found = [findUrlPasswords, findCredentials, findCommandPasswords, findNamedValues]
    .flatMap((find) => find(near, kind === "table" ? "source" : kind))
    .concat(findProviderTokens(near, runs), findClientKeys(near, runs))
    .map(([start, end]): Span => [start + offset, end + offset])
    .concat(findPrivateKeys(text), findSecretData(text), kind === "table" ? findSecretColumns(text) : [])
    .filter(([start, end]) => end > from && start < to)
    .sort((a, b) => a[0] - b[0]);

  const merged: Span[] = [];
  for (const span of found) {
    const last = merged.at(-1);
    if (!last || span[0] > last[1]) merged.push([span[0], endOfValue(text, span)]);
    else if (span[1] > last[1]) last[1] = endOfValue(text, span);
  }
  return merged;
}

const SETTINGS_FILE =
  /(?:\.(?:ya?ml|ini|cfg|cnf|conf|properties|toml|sh|bash|zsh|fish|bat|cmd|mk|env|envrc|service|xcconfig|dockerfile)|(?:^|\/)(?:\.env[^/]*|(?:docker|container)file[^/]*|makefile|procfile|\.(?:ba|z)shrc|\.profile))(?:\.(?:example|sample|dist|template|tmpl|tpl|j2|erb|in))?$/i;
const TRANSLATIONS = new RegExp(
  [
    // Code and settings may lie in such a folder too, so the path must also name a language.
    String.raw`(?:^|/)(?:_?locales?|i18n|l10n|lang|messages|translations?)/(?:.*[/.])?[a-z]{2}(?:[-_]\w+)?[/.]`,
    String.raw`/values-[a-z]{2}[\w-]*/strings\.xml$|(?:^|/)messages\w*\.properties$|\.(?:pot?|arb|xlf|xliff|strings)$`,
  ].join("|"),
  "i",
);

/** In a settings file a value without quotes is a literal, not a variable. */
export function kindOfFile(path: string): FileKind {
  if (TRANSLATIONS.test(path)) return "translations";
  if (/\.[ctp]sv$/i.test(path)) return "table";
  return SETTINGS_FILE.test(path) ? "settings" : "source";
}

/** Replaces secrets and keeps every line break, so that line numbers hold. */
export function redact(text: string): string {
  return replace(text, findSecrets(text));
}

export function redactFile(path: string, text: string): string {
  return redactLines(path, text, 0, text.length);
}

/** As `redactFile`, with a digest of what was hidden, if anything was. Equal texts may differ in it. */
export function redactWithDigest(path: string, text: string): { text: string; hidden?: string } {
  const spans = findSecrets(text, kindOfFile(path));
  if (!spans.length) return { text };
  const digest = createHash("sha256").update(path);
  for (const span of spans) digest.update(`\0${text.slice(...span)}`);
  return { text: replace(text, spans), hidden: digest.digest("hex").slice(0, 8) };
}

/**
 * The same as those lines of `redactFile`, for `from` at the start of a line and `to` at the end of one. It looks only
 * as far around them as a rule can reach, so ask once for a file: from its first wanted line to its last.
 */
export function redactLines(path: string, text: string, from: number, to: number): string {
  return replace(text, findSecrets(text, kindOfFile(path), from, to), from, to);
}

/** As `redact`, but stricter, for what a command printed. Cut the text afterwards: a key is known by its first line. */
export function redactOutput(text: string): string {
  return replace(text, findSecrets(text, "output"));
}

/** No span holds a line break. */
function replace(text: string, spans: Span[], from = 0, to = text.length): string {
  let result = "";
  let copied = from;
  for (const [start, end] of spans) {
    result += text.slice(copied, start) + REDACTED;
    copied = end;
  }
  return result + text.slice(copied, to);
}
