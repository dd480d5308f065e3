// Valid code that the grammars reject is rewritten in place before parsing. Names are read from the original text.
import { blank } from "../blank.js";

const IMPORT_TYPE =
  /(?<=\btypeof\s)import\(["'][^"'\n]{0,300}["']\)|\bimport\(["'][^"'\n]{0,300}["']\)(?=\.(?!then\b|catch\b|finally\b))/g;
const LONGEST_TYPE = 2000;
/** In JSX text. An intersection of types that is not told from that becomes a union, which still parses. */
const BARE_AMPERSAND =
  /(?<!&)&(?![&=]|#?\w{1,32};|\s*\{\s*(\/\*|(readonly )?["\w$-]+\??:)|\s+[A-Z][\w.]*(<(?!\/|br\b)|[;)]| [&=]))/g;

/**
 * Makes `import("a")` in a type one identifier, which the grammar takes anywhere; and drops the `!` of `b!.c`, since the
 * grammar reads `a === b!.c` as `(a === b)!.c`.
 */
export function prepare(text: string): string {
  const named = text.includes("import(") ? text.replace(IMPORT_TYPE, (type) => "_".repeat(type.length)) : text;
  return named.replace(/!(?<=[\w)\]]!)(?=\.|\[\w)/g, " ");
}

export function repair(text: string, hasJsx: boolean): string {
  const common = partTaggedTemplates(text)
    .replace(/\b(?=in\s|out\s)(?<=[<,]\s{0,40})(in\s+out|in|out)(?=\s+[A-Z_]\w*\s*(extends\b|[,>=]))/g, blank)
    // The grammar takes a line that starts with these letters for the rest of the one above.
    .replace(/^([ \t]*)in(?=(stanceof)?([_$\d]|\??:))/gm, "$1IN")
    .replace(/(?<=\bexport\s)type(?=\s+\*)/g, blank)
    .replace(/(?<=\bimport\s)(defer|source)(?=\s+(\*|\w+\s+from\b))/g, blank)
    .replace(/(?=with|assert)(?<=\bexport\s[^;\n]{0,200}["'] ?)(with|assert) ?\{[^{}]{0,200}\}/g, blank)
    // A cast among the targets of an assignment, as in `[a as B] = c`, becomes a default value.
    .replace(/ as (?=[\w.]+[\w., ]{0,80}\] *=[^=>])(?<=^[ \t]*;?\[[\w., ]{1,80})/gm, "  = ")
    .replace(/\bawait using(?=\s+\w+\s*[=:])|\busing(?=\s+\w+\s*[=:])/g, (token) => "const".padEnd(token.length))
    .replace(/(?<=\bstatic |\boverride )accessor(?=\s+[#\w])|\babstract(?=\s+override\b)/g, blank);
  return hasJsx ? common.replace(BARE_AMPERSAND, "|") : partCallSignatures(common);
}

/**
 * The grammar has no type arguments on a tagged template, as in styled.a<{ b: C }>`…`. They stay on the tag, and an operator
 * that takes the place of the template's first character joins the two.
 */
function partTaggedTemplates(text: string): string {
  return text.replace(/>`[^`$\\]/g, (end, at: number) => (endsTypeArguments(text, at) ? ">|`" : end));
}

/** Plain names in the brackets parse as comparisons, and may as well be a tag of HTML that ends a template. */
function endsTypeArguments(text: string, end: number): boolean {
  let [at, depth] = [end, 1];
  while (depth > 0 && --at > 0 && end - at < LONGEST_TYPE) {
    if (text[at] === "<") depth--;
    else if (text[at] === ">" && text[at - 1] !== "=") depth++;
  }
  return depth === 0 && /^[\w)]<(?!.*\$\{)\s*[\w{[(].*[}\]>]/s.test(text.slice(at - 1, end));
}

/** Puts a `;` before each generic call signature that only a line break parts from the member above. */
function partCallSignatures(text: string): string {
  let endsMember = false;
  const lines = text.split("\n").map((line) => {
    const code = line.trim();
    if (code === "" || /^(\/[/*]|\*)/.test(code)) return line;
    const parted = endsMember && /^<\s*([A-Z]|const |$)/.test(code) ? line.replace(/^[ \t]/, ";") : line;
    endsMember = /[\w>\])}'"]/.test(code[code.length - 1]) && !code.endsWith("=>");
    return parted;
  });
  return lines.join("\n");
}
