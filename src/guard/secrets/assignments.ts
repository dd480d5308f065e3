import { isPlaceholder, isReference, looksRandom, type Span, type TextKind, wordsOf } from "./values.js";

/** The end of a secret's name, then what gives it a value; or an HTTP scheme and its credentials. */
const CANDIDATE = new RegExp(
  [
    "(?:secrets?|pass(?:word|wd|phrase)?|pwd|token|key|auth(?:orization)?|credentials?)",
    String.raw`(?:[_-]?(?:\d{1,2}|base|value|live|prod|production|staging))?`,
    String.raw`(?<operator>(?:\\?["'\x60])?\]?[ \t]{0,40}`,
    String.raw`(?:(?::[ ]?[&\w]{1,20}[ ]|string[ ])=|[:?]=|=>|[!=]==?|[:=]|\|\||\?\?|(?<=["']),|>(?=[^<\s]{1,200}</))[ \t]{0,40})`,
    String.raw`|(?:bearer|basic) (?<credentials>[\w.~+/-]{8,}=*)`,
  ].join(""),
  "gi",
);

/** Under these names, a literal is a secret unless it is plainly something else. */
const SURE_NAME =
  /(?:secret|passw(?:or)?d|passphrase|(?:db|user|admin|root|smtp|mail|sql|redis)(?:pass|pwd)|(?:api|access|secret|private|signing|encryption|master|account|auth)key|(?:api|access|auth|refresh|bearer|session|bot|secret)token)(?:base|value|live|prod|production|staging)?$/;
/** `token` is as often a lexer's, and `pass` a test's: here the value itself must look like a secret. */
const LIKELY_NAME =
  /(?:token|secrets|credentials?|authorization|(?:session|client|license|app)key)$|^(?:pass|pwd|auth)$/;

interface Assignment {
  name: string;
  operator: string;
  /** The text on the line before the name, or its last part. */
  before: string;
  isSure: boolean;
}

/** Values given to a name such as `password` or `API_KEY` in code, JSON, YAML, TOML, XML, a URL or a shell. */
export function findAssignedSecrets(text: string, kind: TextKind): Span[] {
  const spans: Span[] = [];
  CANDIDATE.lastIndex = 0;
  for (let match = CANDIDATE.exec(text); match; match = CANDIDATE.exec(text)) {
    const [, operator, credentials] = match;
    const end = CANDIDATE.lastIndex;
    if (credentials !== undefined) {
      if (areCredentials(match[0], credentials, kind)) spans.push([end - credentials.length, end]);
      continue;
    }
    const assignment = readName(text, end - operator!.length, operator!);
    const span = assignment && (quotedSecret(text, end, assignment, kind) ?? bareSecret(text, end, assignment, kind));
    if (!span) continue;
    spans.push(span);
    CANDIDATE.lastIndex = span[1];
  }
  return spans;
}

function areCredentials(header: string, value: string, kind: TextKind): boolean {
  if (/^basic/i.test(header)) return /^[ -9;-~]+:[ -~]+$/.test(Buffer.from(value, "base64").toString("latin1"));
  if (isPlaceholder(value)) return false;
  return looksRandom(value) || /\d.*\d/.test(value) || (kind === "output" && !/^[a-z]{8,14}\.?$/.test(value));
}

const MAX_NAME = 64;

function readName(text: string, end: number, operator: string): Assignment | undefined {
  let start = end;
  while (start > 0 && end - start < MAX_NAME && /[\w-]/.test(text[start - 1]!)) start--;
  const name = text.slice(start, end);
  const letters = squash(name);
  const isSure = SURE_NAME.test(letters);
  const lastWord = () => wordsOf(name).at(-1) ?? "";
  if (!isSure && !LIKELY_NAME.test(letters) && !LIKELY_NAME.test(lastWord()) && !/[A-Z\d]_KEY$/.test(name)) return;
  const lead = text.slice(Math.max(0, start - MAX_NAME), start);
  return { name, operator: operator.trimStart(), isSure, before: lead.slice(lead.lastIndexOf("\n") + 1) };
}

const squash = (name: string) => name.toLowerCase().replace(/[^a-z]/g, "");

const QUOTED = /[bru]?(?:"""([^"\n]+)"""|"((?:[^"\\\n]|\\.){0,4096})"|'([^'\n]*)'|`([^`\n]*)`|\\"([^"\\\n]*)\\")/dy;

function quotedSecret(text: string, at: number, assignment: Assignment, kind: TextKind): Span | undefined {
  // In `"password: " + value`, the quote closes a string.
  if (isInsideString(assignment, text[at]!)) return undefined;
  QUOTED.lastIndex = at;
  const span = QUOTED.exec(text)?.indices?.findLast(Boolean);
  return span && isSecret(text.slice(...span), assignment, kind) ? span : undefined;
}

function isInsideString({ before, operator }: Assignment, quote: string): boolean {
  return /["'`]/.test(quote) && (before + operator).split(quote).length % 2 === 0 && before.length < MAX_NAME;
}

const BARE = /[^\s"'`]{1,200}/y;
const REST_OF_WORD = /[^\s"'`]*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const LINE_END = /[ \t]*(?:$|[\r\n]|[ \t]#)/y;
/** A variable, member, call or type, as opposed to `hunter2` or `p@ss!`. */
const EXPRESSION = /^[!&*@$(<[{|>~-]|^[\w$]+(?:[(<[]|[!?]?\.[A-Za-z_]|::|->)|[,;({[)\]}]$/;
const IDENTIFIER = /^(?:[A-Za-z_$]|(?<=[a-z])(?:8|16|32|64|128|256|512)(?!\d))+!?$/;

function bareSecret(text: string, at: number, assignment: Assignment, kind: TextKind): Span | undefined {
  const { name, operator, before } = assignment;
  const word = matchAt(BARE, text, at);
  if (!word || !/^(?:\\?["'])?[ \t]*(?::|[:?]?=|>)[ \t]*$/.test(operator)) return undefined;
  const spanOf = (value: string, as = kind): Span | undefined => {
    if (!isSecret(value, assignment, as)) return undefined;
    return [at, at + (value === word ? matchAt(REST_OF_WORD, text, at)! : value).length];
  };

  if (operator === ">") return spanOf(word.split("<")[0]!);
  // A flag, a query string or a connection string.
  if (operator === "=" && (name.startsWith("--") || /[?&;]$/.test(before))) {
    const value = word.split(/[&;]/)[0]!;
    return EXPRESSION.test(value) ? undefined : spanOf(value);
  }
  const isCall = /^[\w$.]+\(/.test(word);
  if (kind === "output") {
    if (isCall || !(spanOf(word) || /^(?:bearer|basic|token)$/i.test(word))) return undefined;
    return [at, at + matchAt(REST_OF_LINE, text, at)!.trimEnd().length];
  }
  const isEnvVariable = operator === "=" && !/[a-z]/.test(name);
  if (isEnvVariable) return EXPRESSION.test(word) && (kind === "source" || isCall) ? undefined : spanOf(word);

  const startsLine = /^[\s#+-]*[\w.]*["']?$/.test(before);
  if (kind === "settings") {
    if (!startsLine || /^[!&*|>[{]/.test(word)) return undefined;
    return spanOf(text.slice(at, at + word.length + 200).split(/\s+#|\s*[\r\n]|\s+$/)[0]!);
  }
  const endsLine = matchAt(LINE_END, text, at + word.length) !== undefined || word.length === 200;
  const namesItself = wordsOf(word).includes(wordsOf(name).at(-1)!) && !looksRandom(word);
  const isCode =
    EXPRESSION.test(word) || IDENTIFIER.test(word) || namesItself || /^(?:0x[\da-f]{1,16}|[\d_.]+)$/i.test(word);
  return endsLine && !isCode && (startsLine || looksRandom(word)) ? spanOf(word) : undefined;
}

function matchAt(sticky: RegExp, text: string, at: number): string | undefined {
  sticky.lastIndex = at;
  return sticky.exec(text)?.[0];
}

const PATH_OR_URL = /^(?:[.~]{0,2}\/[a-z._-]+(?:\/|$)|[a-z]+:\/\/)|\.(?:pem|key|json|txt|html)$/;

function isSecret(value: string, { name, operator, before, isSure }: Assignment, kind: TextKind): boolean {
  if (kind === "output" && (isSure || /[A-Z]_[A-Z]|^TOKEN$/.test(name))) {
    return !isReference(value) && !/^(?:true|false|null|none|undefined|string|str|)[,;]?$/i.test(value);
  }
  if (value.length < 6 || isPlaceholder(value) || PATH_OR_URL.test(value)) return false;
  // Prose, as in a form's label or a translation.
  if (/\s|\P{ASCII}{4}/u.test(value)) return /passphrase|[A-Z]_PASSWORD$/.test(name) && /^[a-z\d ]+$/.test(value);
  if (looksRandom(value)) return true;
  const isWords = /^[\p{L}\p{M}_.:/-]+$/u.test(value);
  // `getenv("DB_PASSWORD", "hunter2")` gives a value, but a comma may also part the items of a list.
  if (operator.includes(",") && !/\(["']$/.test(before)) return false;
  if (/,|==|!=/.test(operator)) return isSure && !isWords;
  if (!isSure) return kind !== "source" && /\d/.test(value) && /[a-z]/i.test(value) && !name.endsWith("_KEY");
  const isLabel = /^\p{Lu}\p{Ll}+:?$|^[A-Z]+(?:_[A-Z]+)+$|^_|\P{ASCII}/u.test(value);
  return !isWords || !(isLabel || squash(value).includes(squash(name)) || squash(name).includes(squash(value)));
}
