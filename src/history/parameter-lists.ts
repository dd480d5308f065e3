import { splitAt } from "./brackets.js";

export const JAVA_MODIFIERS =
  /@\w+(\([^)]*\))?|\b(public|protected|private|static|final|abstract|default|synchronized)\b/g;

/** A parameter list in the notation that Python and TypeScript share: `name: Type = default`, keywords after a `*`. */
export function inCommonNotation(list: string, language: string | undefined): string {
  if (language === "go" || language === "java") return withColons(list, language);
  if (language === "ruby") return fromRuby(list);
  return language === "dart" ? fromDart(list) : list;
}

/** Source with each type that has two spellings in one of them. */
export function withPlainTypes(source: string, language: string | undefined, owner: string | undefined): string {
  if (language === "go") {
    // The names in a function type are not part of it.
    const typesIn = (list: string) =>
      splitAt(withColons(list, language), ",").map((part) => part.replace(/^[^:]*: /, ""));
    return source.replace(/\bfunc\(([^()]*)\)/g, (_, list) => `func(${typesIn(list)})`);
  }
  // `Cow<'_, T>` only spells out the lifetime that `Cow<T>` leaves out.
  const plain = language === "rust" ? source.replace(/<'_>|(?<=<)'_,/g, "") : source;
  const ownType = language === "php" ? /\bself\b/g : language === "rust" ? /\bSelf\b/g : undefined;
  return ownType && owner ? plain.replace(ownType, () => owner) : plain;
}

/** Rewrites Go's `a, b T` and Java's `T a` as `a: T`. */
function withColons(list: string, language: "go" | "java"): string {
  let type = "";
  const rewritten = splitAt(list, ",")
    .filter(Boolean)
    .reverse()
    .map((written) => {
      const words = (language === "java" ? written.replace(JAVA_MODIFIERS, "") : written).trim().split(/\s+/);
      const name = language === "java" ? words.pop() : words.shift();
      // In Go a lone word is a name that shares the next type or, with none after it, a type.
      if (!words.length && !type) return `_: ${name}`;
      type = words.join("") || type;
      return `${type.includes("...") ? "..." : ""}${name}: ${type}`;
    });
  return rewritten.reverse().join(", ");
}

/** Any method takes a block, so naming it changes nothing for a caller. */
function fromRuby(list: string): string {
  const parameters = splitAt(list, ",").map((written) => {
    if (written === "...") return "*rest, **keywords";
    if (written.startsWith("&")) return "";
    return written.replace(/^(\w+):\s*(\S?)[\s\S]*/, (_, name, value) => `*, ${name}${value && " = _"}`);
  });
  return parameters.join(", ");
}

/** Dart puts optional parameters in `[]`, and named ones, optional unless `required`, in `{}`. */
function fromDart(list: string): string {
  const rewrite = (written: string, optional: boolean) => {
    const [declaration] = splitAt(written.replace(/^required\s/, ""), "=");
    const [, type, name] = /^([\s\S]*?)(?:(?:this|super)\.)?([\w$]+)$/.exec(declaration) ?? [];
    return name ? `${name}: ${type}${optional ? " = _" : ""}` : declaration;
  };
  const parameters = splitAt(list, ",").flatMap((written) => {
    if (!/^[{[]/.test(written)) return rewrite(written, false);
    const group = splitAt(written.slice(1, -1), ",").map((inner) => rewrite(inner, !/^required\s/.test(inner)));
    return written.startsWith("{") ? ["*", ...group] : group;
  });
  return parameters.join(", ");
}
