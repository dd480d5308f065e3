import type { LanguageSupport } from "../language.js";
import { DEFINITION_HANDLERS } from "./definitions.js";
import type { Dialect } from "./dialect.js";
import { bash } from "./dialects/bash.js";
import { c } from "./dialects/c.js";
import { csharp } from "./dialects/csharp.js";
import { dart } from "./dialects/dart.js";
import { kotlin, scala } from "./dialects/jvm.js";
import { lua } from "./dialects/lua.js";
import { php } from "./dialects/php.js";
import { ruby } from "./dialects/ruby.js";
import { swift } from "./dialects/swift.js";
import { NAME_HANDLERS, readFile } from "./names.js";

/** By family. */
const DIALECTS: Record<string, Dialect> = { bash, c, csharp, dart, kotlin, lua, php, ruby, scala, swift };

export function supportOf(family: string): LanguageSupport {
  const dialect = DIALECTS[family];
  return {
    syntax: () => ({
      ...dialect.syntax,
      queries: [`${family}/facts.scm`],
      handlers: { ...DEFINITION_HANDLERS, ...NAME_HANDLERS, ...dialect.syntax?.handlers },
      readFile: (r) => readFile(r, dialect),
    }),
    rules: { closedFiles: dialect.closedFiles },
    createResolver: dialect.createResolver,
  };
}
