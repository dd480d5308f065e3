import { capitalized } from "../../model/spelling.js";
import { renders, type TemplateRules } from "../links/templates.js";

export const templates: TemplateRules = {
  files: /\.twig$/,
  paths: (name) => [`templates/${name}`, name.replace(/^@\w+\//, "")],
  includes: /^(extends|include|embed|import|from|use)$/,
  builtins: /^(loop|app|_self)$/,
  accessors: (name) => [name, ...["get", "is", "has"].map((verb) => verb + capitalized(name))],
};

export const links = [renders(templates, { calls: /^render(View)?$/, isName: (text) => text.endsWith(".twig") })];
