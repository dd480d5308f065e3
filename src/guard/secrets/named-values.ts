import { isPlaceholder, isReference, looksRandom, type TextKind, wordsOf } from "./values.js";

export interface Assignment {
  name: string;
  /** All that stands between the name and the value. */
  operator: string;
  /** The text on the line before the name, or its last part. */
  before: string;
  kind: TextKind;
  isSure: boolean;
}

const PATH_OR_URL = /^(?:[.~]{0,2}\/[a-z._-]+(?:\/|$)|[a-z]+:\/\/)|\.(?:pem|key|json|txt|html)$/;
const PROSE = /\s|\p{Lo}{4}/u;
const WORDS = /^[\p{L}\p{M}_.:/-]+$/u;
/** A form's label, a translation, or the name of a constant. */
const LABEL = /^\p{Lu}\p{Ll}+:?$|^[A-Z]+(?:_[A-Z]+)+$|^_|\P{ASCII}/u;
const NO_VALUE = /^(?:true|false|null|none|undefined|string|str|)[,;]?$/i;

/** Whether a literal that is given to a secret's name is one. */
export function isSecret(value: string, assignment: Assignment): boolean {
  const { name, operator, before, kind, isSure } = assignment;
  // `getenv(name, fallback)` gives a value, but a comma may also part the items of a list.
  if (operator.includes(",") && !/\(["']$/.test(before)) return false;
  if (kind === "output" && isSureInOutput(assignment)) return !isReference(value) && !NO_VALUE.test(value);
  if (value.length < 6 || isPlaceholder(value) || PATH_OR_URL.test(value)) return false;
  if (PROSE.test(value)) return isSure && isPassphrase(value, name);
  if (looksRandom(value)) return true;
  if (!isSure) return kind !== "source" && /\d/.test(value) && /[a-z]/i.test(value) && !name.endsWith("_KEY");

  if (!WORDS.test(value)) return true;
  const echoesName = squash(value).includes(squash(name)) || squash(name).includes(squash(value));
  return !(/,|==|!=/.test(operator) || LABEL.test(value) || echoesName);
}

const SURE_NAME = new RegExp(
  `(?:${[
    "secret|passw(?:or)?d|passphrase",
    "(?:db|user|admin|root|smtp|mail|sql|redis)(?:pass|pwd)",
    "(?:api|access|secret|private|signing|encryption|master|account|auth)key",
    "(?:api|access|auth|refresh|bearer|session|bot|secret)token",
  ].join("|")})(?:base|value|live|prod|production|staging)?$`,
);
const LIKELY_NAME =
  /(?:token|secrets|credentials?|authorization|(?:session|client|license|app)key)$|^(?:pass|pwd|auth)$/;

/**
 * Under a `sure` name, a literal is a secret unless it is plainly something else. Under a `likely` one it must also
 * look like a secret: `token` is as often a lexer's, and `pass` a test's.
 */
export function certaintyOf(name: string): "sure" | "likely" | undefined {
  const letters = squash(name);
  if (SURE_NAME.test(letters)) return "sure";
  const isLikely = LIKELY_NAME.test(letters) || LIKELY_NAME.test(wordsOf(name).at(-1) ?? "");
  return isLikely || /[A-Z\d]_KEY$/.test(name) ? "likely" : undefined;
}

function isSureInOutput({ name, operator, isSure }: Assignment): boolean {
  return isSure || /[A-Z]_[A-Z]|[Aa]uthorization$/.test(name) || (operator === "=" && /token$/i.test(name));
}

function isPassphrase(value: string, name: string): boolean {
  if (/passphrase|[A-Z]_PASSWORD$/.test(name) && /^[a-z\d ]+$/.test(value)) return true;
  return value.length <= 24 && /[a-z]\d/.test(value);
}

const squash = (name: string) => name.toLowerCase().replace(/[^a-z]/g, "");
