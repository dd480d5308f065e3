/** Text for a quoted Mermaid label. All but plain characters become entity codes, so nothing in a name is markup. */
export function mermaidText(text: string): string {
  return text.replace(/[^\p{L}\p{N}\p{M} ./,+-]/gu, (character, at) => {
    // An underscore inside a word is never emphasis.
    if (character === "_" && /^[^\W_]_[^\W_]$/.test(text.slice(at - 1, at + 2))) return character;
    return /\p{Cc}/u.test(character) ? " " : `#${character.codePointAt(0)};`;
  });
}
