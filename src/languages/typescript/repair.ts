// Valid code that the grammars reject is rewritten in place before parsing. Names are read from the original text.

const IMPORT_TYPE =
  /(?<=\btypeof\s)import\(["'][^"'\n]*["']\)|\bimport\(["'][^"'\n]*["']\)(?=\.(?!then\b|catch\b|finally\b))/g;

/**
 * Makes `import("a")` in a type one identifier, which the grammar takes anywhere; and drops the `!` of `b!.c`, since the
 * grammar reads `a === b!.c` as `(a === b)!.c`.
 */
export function prepare(text: string): string {
  const named = text.includes("import(") ? text.replace(IMPORT_TYPE, (type) => "_".repeat(type.length)) : text;
  return named.replace(/!(?<=[\w)\]]!)(?=\.|\[\w)/g, " ");
}

export function repair(text: string, hasJsx: boolean): string {
  const blank = (token: string) => token.replace(/[^\r\n]/g, " ");
  const common = text
    .replace(/(?<=[<,]\s{0,40})(in\s+out|in|out)(?=\s+[A-Z_]\w*\s*(extends\b|[,>=]))/g, blank)
    .replace(/(?<=\bexport\s)type(?=\s+\*)/g, blank)
    .replace(/(?<=\bimport\s)(defer|source)(?=\s+(\*|\w+\s+from\b))/g, blank)
    .replace(/(?<=\bexport\s[^;\n]{0,200}["']\s*)(with|assert)\s*\{[^{}]*\}/g, blank)
    .replace(/\bawait using(?=\s+\w+\s*[=:])|\busing(?=\s+\w+\s*[=:])/g, (token) => "const".padEnd(token.length))
    .replace(/(?<=\bstatic\s+|\boverride\s+)accessor(?=\s+[#\w])|\babstract(?=\s+override\b)/g, blank);
  // A bare ampersand in JSX text; and a generic call signature that only a line break parts from the member above.
  if (hasJsx) return common.replace(/(?<![&])&(?![&=]|#?\w+;)/g, "^");
  return common.replace(
    /(?<=[\w>\])}'"](?:\s|\/\/[^\n]{0,400}|\/\*(?:[^*]|\*(?!\/)){0,4000}\*\/){0,40}\n[ \t]*)[ \t](?=<\s*[A-Z]|<\s*const )/g,
    ";",
  );
}
