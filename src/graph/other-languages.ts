import { posix } from "node:path";

export interface OtherLanguage {
  title: string;
  /** The family of indexed languages whose code it can import. */
  family?: string;
}

const EXTENSIONS: Record<string, string> = {
  Astro: "astro",
  C: "c h",
  "C#": "cs",
  "C++": "cc cpp cxx hpp hh",
  Clojure: "clj cljs",
  Cython: "pyx pxd",
  Dart: "dart",
  Elixir: "ex exs",
  Erlang: "erl",
  Go: "go",
  Haskell: "hs",
  Java: "java",
  Julia: "jl",
  Jupyter: "ipynb",
  Kotlin: "kt kts",
  Lua: "lua",
  MDX: "mdx",
  "Objective-C": "m mm",
  OCaml: "ml",
  Perl: "pl pm",
  PHP: "php",
  R: "r",
  Ruby: "rb",
  Rust: "rs",
  Scala: "scala",
  Shell: "sh bash zsh",
  SQL: "sql",
  Svelte: "svelte",
  Swift: "swift",
  Vue: "vue",
  Zig: "zig",
};

const FAMILIES: Record<string, string> = {
  Astro: "javascript",
  Svelte: "javascript",
  Vue: "javascript",
  Cython: "python",
  Jupyter: "python",
};

const byExtension = new Map<string, OtherLanguage>(
  Object.entries(EXTENSIONS).flatMap(([title, endings]) =>
    endings.split(" ").map((ending) => [`.${ending}`, { title, family: FAMILIES[title] }] as const),
  ),
);

/** The programming language of a file that is not indexed, if its name tells. */
export function otherLanguageOf(path: string): OtherLanguage | undefined {
  return byExtension.get(posix.extname(path).toLowerCase());
}
