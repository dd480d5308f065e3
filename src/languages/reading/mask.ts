import { REDACTED } from "../../guard/redact.js";

/** Stands in for each character of a secret, so that offsets hold. It is a noncharacter: no real text has it. */
export const MASK = "\uffff";

/** Whether `unmask` would change the text. */
export function isMasked(text: string): boolean {
  return text.includes(MASK) || text.includes("\0");
}

/** Source text as it may be stored. NUL separates stored strings, so it cannot stay either. */
export function unmask(text: string): string {
  return isMasked(text) ? text.replace(/\uffff+/g, REDACTED).replaceAll("\0", "\ufffd") : text;
}
