export const REDACTED = "[redacted]";

/** The ranges of `text` that hold a secret-shaped value: ascending, apart, each as `[start, end)`. */
export function findSecrets(text: string): [number, number][] {
  return Array.from(text.matchAll(/\bAKIA[A-Z0-9]{16}\b/g), (match) => [match.index, match.index + match[0].length]);
}

/** Replaces secret-shaped values and keeps every line break, so that line numbers hold. */
export function redact(text: string): string {
  let result = "";
  let copied = 0;
  for (const [start, end] of findSecrets(text)) {
    result += text.slice(copied, start) + text.slice(start, end).replace(/[^\r\n]+/g, REDACTED);
    copied = end;
  }
  return result + text.slice(copied);
}
