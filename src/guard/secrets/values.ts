/** `[start, end)` in a text. */
export type Span = [number, number];

/** The less a text is like code, the less evidence it takes to call a value a secret. */
export type TextKind = "source" | "settings" | "output";

/** Stands for a value that comes from elsewhere, or that is hidden already. */
const REFERENCE =
  /\$[{(]|\{\{|#\{|^\$[a-z_]+$|^\$[A-Z_][A-Z\d_]*$|^\{.*\}$|\{\w*\}|%(?:\(\w+\))?[sdvq](?![A-Za-z\d])|^%\w+%$|^<.*>$|^\[redacted|\*\*\*|\.\.\./;

export const isReference = (value: string) => REFERENCE.test(value);

const STAND_IN = /your|example|placeholder|change.?(?:me|this)|replace.?(?:me|this)|xxxx/i;
const FILLER = new Set(
  (
    "a an the my some no not new old other is it good bad wrong valid invalid test testing dummy fake mock sample " +
    "foo bar baz foobar secret secrets pass password passwd pwd passphrase token key api access auth user username " +
    "true false null nil none undefined string str text number boolean required optional hidden empty default"
  ).split(" "),
);

/** What a writer puts where a secret would go: `"secret"`, `"my-test-key"`, `"<your token>"`, `"${TOKEN}"`. */
export function isPlaceholder(value: string): boolean {
  if (isReference(value) || STAND_IN.test(value)) return true;
  return !/\d/.test(value) && /^[\w .-]*$/.test(value) && wordsOf(value).every((word) => FILLER.has(word));
}

export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

/** Random text changes between letters, capitals and digits far more often than names such as `sha256WithRsa` do. */
export function looksRandom(value: string): boolean {
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const length = pieces.join("").length;
  if (length < 12) return false;
  if (/^[\da-f-]{20,}$/i.test(value) && /\d/.test(value) && /[a-f]/i.test(value)) return true;
  const numbers = pieces.filter((piece) => piece[0]! <= "9").length;
  return numbers >= 2 ? length / pieces.length < 4.5 : length >= 20 && length / pieces.length < 3;
}
