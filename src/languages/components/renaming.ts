import { escapeRegExp } from "../../model/spelling.js";
import type { RenameRules } from "../reading/renaming.js";
import { renaming as script } from "../typescript/renaming.js";

export const renaming: RenameRules = {
  ...script,
  // As in `<my-list>`, `<a {href}>`, `:href` and `$store`.
  hasImplicitUse(text, name) {
    const word = escapeRegExp(name);
    const dashed = word.replace(/\B[A-Z]/g, "-$&").toLowerCase();
    const attribute = String.raw`<\w(?:=>|[^<>])*(?:\s\{${word}\}|:(?:${word}|${dashed})(?=[\s/>]))`;
    const tag = dashed.includes("-") ? String.raw`|[<\s]${dashed}(?![\w-])` : "";
    return new RegExp(String.raw`${attribute}|\$${word}\b${tag}`).test(text);
  },
};
