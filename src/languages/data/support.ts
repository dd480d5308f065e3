import type { Language } from "../language.js";
import type { Syntax } from "../reading/reader.js";
import { GRAPHQL_HANDLERS } from "./graphql.js";
import { readKeys } from "./keys.js";
import { readHeadings } from "./markdown.js";

const STRING_OR_COMMENT = String.raw`"(?:[^"\\\n]|\\.)*"|//.*|/\*[\s\S]*?\*/`;
const TRAILING_COMMA = new RegExp(
  String.raw`${STRING_OR_COMMENT}|,(?=(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*[\]}])`,
  "g",
);

const SYNTAXES: Record<string, Partial<Syntax>> = {
  // The grammar wants a line break after the last block.
  markdown: { readFile: readHeadings, prepare: (text) => `${text}\n` },
  json: {
    readFile: readKeys,
    repair: (text) => text.replace(TRAILING_COMMA, (token) => (token === "," ? " " : token)),
  },
  yaml: { readFile: readKeys },
  toml: { readFile: readKeys },
  graphql: { queries: ["graphql/facts.scm"], handlers: GRAPHQL_HANDLERS },
};

export function syntax(language: Language): Syntax {
  return { queries: [], handlers: {}, ...SYNTAXES[language.name] };
}
