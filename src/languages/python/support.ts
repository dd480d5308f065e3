import type { LinkRules } from "../language.js";
import type { Syntax } from "../reading/reader.js";
import { salvage } from "../reading/salvage.js";
import { ASSIGNMENT_HANDLERS } from "./assignments.js";
import { DEFINITION_HANDLERS } from "./definitions.js";
import { EXPRESSION_HANDLERS } from "./expressions.js";
import { MODULE_HANDLERS, readModule } from "./modules.js";
import { STATEMENT_HANDLERS } from "./statements.js";
import { readType } from "./types.js";

export { createResolver } from "./resolver.js";

export const rules: LinkRules = {
  callMember: "__call__",
  anyMember: "__getattr__",
  freeTypeVariables: true,
  standardLibrary:
    /^(typing|typing_extensions|collections|builtins|abc|contextlib|contextvars|copy|dataclasses|functools|itertools|queue)$/,
};

export function syntax(): Syntax {
  return {
    queries: ["python/facts.scm"],
    handlers: {
      ...MODULE_HANDLERS,
      ...DEFINITION_HANDLERS,
      ...ASSIGNMENT_HANDLERS,
      ...STATEMENT_HANDLERS,
      ...EXPRESSION_HANDLERS,
      type: (r, node) => readType(r, node),
      error: salvage({ def: "function", class: "class" }),
    },
    localsHoist: true,
    readFile: readModule,
    wrappers: ["decorated_definition", "expression_statement"],
    topLevel: /(?<!^@.*\n)^(def |async def |class |@\w)/gm,
  };
}
