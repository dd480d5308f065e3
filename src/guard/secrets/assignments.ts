import { type Assignment, certaintyOf, isSecret } from "./named-values.js";
import { isPlaceholder, looksRandom, type Span, type TextKind, wordsOf } from "./values.js";

/** The end of a secret's name, then what gives it a value; or an HTTP scheme and its credentials. */
const CANDIDATE = new RegExp(
  [
    "(?:secrets?|pass(?:word|wd|phrase)?|pwd|token|key|auth(?:orization)?|credentials?)",
    String.raw`(?:[_-]?(?:\d{1,2}|base|value|live|prod|production|staging))?`,
    String.raw`(?<operator>(?:\\?["'\x60])?\]?[ \t]{0,40}`,
    String.raw`(?:(?::[ ]?[&\w[\]]{1,20}(?: \| \w{1,20})? |:? ?str(?:ing)? ?)=|[:?]=|=>|[!=]==?|[:=]|\|\||\?\?|(?<=["']),|>(?=[^<\s]{1,200}</))[ \t]{0,40})`,
    String.raw`|(?:bearer|basic) (?<credentials>[\w.~+/-]{8,}=*)`,
  ].join(""),
  "gi",
);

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
    const assignment = readAssignment(text, end, operator!, kind);
    const span = assignment && (quotedSecret(text, end, assignment) ?? bareSecret(text, end, assignment));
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

/** How far back a name, and the text before it, are read. */
const LOOK_BACK = 64;

function readAssignment(text: string, valueStart: number, operator: string, kind: TextKind): Assignment | undefined {
  const end = valueStart - operator.length;
  let start = end;
  while (start > 0 && end - start < LOOK_BACK && /[\w-]/.test(text[start - 1]!)) start--;
  const name = text.slice(start, end);
  const certainty = certaintyOf(name);
  if (!certainty) return undefined;
  const lead = text.slice(Math.max(0, start - LOOK_BACK), start);
  const before = lead.slice(lead.lastIndexOf("\n") + 1);
  const isTernaryBranch = /\?\s+["']?$/.test(before);
  const isTestVerdict = name === "PASS" && operator.startsWith(":");
  return isTernaryBranch || isTestVerdict ? undefined : { name, operator, before, kind, isSure: certainty === "sure" };
}

const QUOTED =
  /[bru]?(?:"""([^"\n]+)"""|"([^"\\\n]*(?:\\.[^"\\\n]*){0,999})"|'([^'\n]*)'|`([^`\n]*)`|\\"([^"\\\n]*)\\")/dy;

function quotedSecret(text: string, at: number, assignment: Assignment): Span | undefined {
  // In `"password: " + value`, the quote closes a string.
  const isOpen = (assignment.before + assignment.operator).split(text.charAt(at)).length % 2 === 0;
  if (isOpen && /^["'`][\s+,.;%)\]]/.test(text.slice(at, at + 2))) return undefined;
  QUOTED.lastIndex = at;
  const span = QUOTED.exec(text)?.indices?.findLast(Boolean);
  return span && isSecret(text.slice(...span), assignment) ? span : undefined;
}

/** A value without quotes is judged by its start, so that a long one is not read again for each name inside it. */
const JUDGED = 200;
const WORD_START = new RegExp(`[^\\s"'\`]{1,${JUDGED}}`, "y");
const WHOLE_WORD = /[^\s"'`]*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const LINE_END = /[ \t]*(?:$|[\r\n]|[ \t]#)/y;

function bareSecret(text: string, at: number, assignment: Assignment): Span | undefined {
  const word = matchAt(WORD_START, text, at);
  if (!word || !/^(?:\\?["'])?[ \t]*(?::|[:?]?=|>)[ \t]*$/.test(assignment.operator)) return undefined;
  const value = bareValue(text, at, word, assignment);
  if (!value || !isSecret(value, assignment)) return undefined;
  if (assignment.kind === "output" && value === word) {
    return [at, at + matchAt(REST_OF_LINE, text, at)!.trimEnd().length];
  }
  return [at, at + (value === word ? matchAt(WHOLE_WORD, text, at)! : value).length];
}

/** The literal that starts with `word`, or undefined if it is code. */
function bareValue(text: string, at: number, word: string, { name, operator, before, kind }: Assignment) {
  if (operator === ">") return word.split("<")[0];
  const isFlagOrQuery = operator === "=" && (name.startsWith("--") || /[?&;]$/.test(before));
  if (isFlagOrQuery) return unlessExpression(word.split(/[&;]/)[0]!);
  const isEnvVariable = operator === "=" && !/[a-z]/.test(name);
  if (isEnvVariable) return kind === "source" ? unlessExpression(word) : word;

  if (kind === "output") return /^[\w$.]+\(/.test(word) ? undefined : word;
  const startsLine = /^[\s#+-]*[\w.]*["']?$/.test(before);
  if (kind === "settings") {
    // YAML's tags, anchors, aliases and blocks.
    if (/^[!&*|>[{]/.test(word)) return undefined;
    const line = text.slice(at, at + JUDGED).split(/[ \t]#|[\r\n]/)[0]!;
    if (startsLine) return word.length === JUDGED ? word : line.trimEnd();
    return /[{,] ?$/.test(before) ? word.replace(/[,}]+$/, "") : undefined;
  }
  const endsLine = word.length === JUDGED || matchAt(LINE_END, text, at + word.length) !== undefined;
  const isVariable = VARIABLE_OR_NUMBER.test(word) || wordsOf(word).includes(wordsOf(name).at(-1)!);
  return endsLine && (looksRandom(word) || (startsLine && !isVariable)) ? unlessExpression(word) : undefined;
}

/** Digits in a name, as in `base64` or `x25519Key`, as opposed to those of `hunter2`. */
const VARIABLE_OR_NUMBER = /^(?:[A-Za-z_$]+(?:\d+(?=[A-Z][a-z])|8|16|32|64|128|256|512))?[A-Za-z_$]*!?$|^[\d_.]+$|^0x/;
const EXPRESSION = /^[!&*@$(<[{|>~-]|^[\w$]+(?:[(<[]|[!?]?\.[A-Za-z_]|::|->)|[,;({[)\]}]$/;

const unlessExpression = (word: string) => (EXPRESSION.test(word) ? undefined : word);

function matchAt(sticky: RegExp, text: string, at: number): string | undefined {
  sticky.lastIndex = at;
  return sticky.exec(text)?.[0];
}
