import type { SymbolView } from "../../../model/snapshot.js";
import { TYPE_KINDS } from "../../bindings.js";
import { type Call, Items, Opaque, type Place, stringOf } from "../../evaluation/values.js";
import { annotatedName, receives } from "../../links/channels.js";
import type { LinkRule, Links } from "../../links/links.js";
import { modulePathsOf } from "../../links/names.js";
import { linkFields, linkPath, queries } from "../../links/queries.js";
import { renders, type TemplateRules } from "../../links/templates.js";

export const templates: TemplateRules = {
  files: /(^|\/)templates\/.*\.html?$/,
  paths: (name) => [`templates/${name}`, name],
  includes: /^(extends|include)$/,
  routeNames: /^url$/,
  assets: /^static$/,
  assetFolders: ["static"],
  helpers: /(^|\/)templatetags\//,
  registry: "django tag",
  builtins: /^(forloop|block|csrf_token|perms|url|static|extends|include)$/,
};

const path = (text: string) => text.replace(/^[-=^@$]/, "").split("__");
const BY_KEYWORD = /^a?(filter|exclude|get|create|update|get_or_create|update_or_create)$/;
const BY_STRING = /^a?(order_by|values|values_list|only|defer|distinct|(select|prefetch)_related|latest|earliest)$/;
const EXPRESSION = /^(Q|F|Count|Sum|Avg|Min|Max|Prefetch|Lower|Upper|Length|Trunc\w*)$/;
const LISTS_FIELDS =
  /^(fields|exclude|ordering|unique_together|(read_?only|search|filterset|ordering|raw_id|autocomplete)_fields|list_(display|display_links|filter|editable))$/;

function modelOf({ name, receiver, args, file }: Call, { types }: Links): SymbolView | undefined {
  if (name.endsWith("_or_404")) return types.of(args.list[0], file);
  // On the class itself or on an instance, such a method is the repo's own.
  const isQuery = receiver instanceof Opaque || name.endsWith("save");
  return isQuery ? types.of(receiver, file) : undefined;
}

const newExpressions = (): Call[] => [];

/** `Q` and the like belong to the query that they stand in, or else probably to the next one in their function. */
const expressions: LinkRule = {
  call(call, links) {
    const waiting = links.state(newExpressions);
    if (EXPRESSION.test(call.name)) waiting.push(call);
    if (
      !waiting.length ||
      !(BY_KEYWORD.test(call.name) || BY_STRING.test(call.name) || /^a?(annotate|aggregate)$|_or_404$/.test(call.name))
    )
      return;
    const model = modelOf(call, links);
    for (const { name, args, at, file } of waiting.splice(0)) {
      const isInside = at > call.at;
      if (!model || (!isInside && links.symbolAround({ file, at })?.id !== links.symbolAround(call)?.id)) continue;
      for (const [key, place] of args.places) {
        const text = name === "Q" ? key : key === 0 && args.list[0];
        if (typeof text === "string") linkPath(model, path(text), place, links, !isInside);
      }
    }
  },
};

/** The model of a form, a serializer, a view or an admin class; for a model's own `Meta`, that model. */
function modelOfClass(type: SymbolView, { code, types }: Links): SymbolView | undefined {
  const stated = types.member(type, "model") ?? types.member(type, "queryset");
  if (stated) return code.typesUsedBy(stated)[0];
  if (type.name === "Meta" && type.parent >= 0) return code.symbol(type.parent);
  return code.used(type.file, TYPE_KINDS, type.firstLine, type.line - 1)[0];
}

const fieldLists: LinkRule = {
  finish(links) {
    const { code, evaluator } = links;
    for (const symbol of links.code.symbolsOf(links.file)) {
      if (symbol.parent < 0 || !LISTS_FIELDS.test(symbol.name)) continue;
      const [value, model] = [evaluator.names.valueOf(symbol), modelOfClass(code.symbol(symbol.parent), links)];
      if (model && value instanceof Items) linkFields(model, value, { strings: true, path }, links);
    }
  },
};

/** `"shop.Order"` and `"Order"`, as relations and settings name a model. */
const modelLabels: LinkRule = {
  call(call, links) {
    const label = /^(ForeignKey|(OneToOne|ManyToMany)Field)$/.test(call.name) && stringOf(call.args.list[0]);
    const model = label && !label.includes(".") && links.types.named(label, call.file);
    if (model) links.add(call.args.places.get(0) ?? call, model);
  },
  text(text, place, links) {
    const [, app, name] = /^(\w+)\.([A-Z]\w+)$/.exec(text) ?? [];
    const model = name && links.code.named(name, ["class"]).find((each) => `/${each.path}`.includes(`/${app}/models`));
    if (model) links.add(place, model);
  },
};

/** What a generic view passes. */
function variables(place: Place, links: Links): [string, SymbolView][] {
  const member = links.symbolAround(place);
  const view = member && member.parent >= 0 ? links.code.symbol(member.parent) : undefined;
  const model = view && modelOfClass(view, links);
  if (!model) return [];
  const stated = links.types.member(view, "context_object_name");
  const name = stringOf(stated && links.evaluator.names.valueOf(stated)) ?? model.name.toLowerCase();
  return ["object", "object_list", "page_obj", name, `${name}_list`].map((each) => [each, model]);
}

export const links: LinkRule[] = [
  modulePathsOf("django"),
  modelLabels,
  queries({ calls: BY_KEYWORD, model: modelOf, path, keys: true, options: /^(create_)?defaults$/ }),
  queries({ calls: /^get_(object|list)_or_404$/, model: modelOf, path, keys: true }),
  queries({ calls: BY_STRING, model: modelOf, path, strings: true }),
  queries({ calls: /^a?(save|bulk_update)$/, model: modelOf, options: /^(update_)?fields$/ }),
  expressions,
  fieldLists,
  renders(templates, {
    calls: /^(render|render_to_string|TemplateResponse)$/,
    isName: (text) => text.endsWith(".html"),
    variables,
  }),
  receives("django tag", {
    calls: /^(filter|tag|simple_tag|inclusion_tag)$/,
    on: /(register|Library)$/,
    names: (call) =>
      call.args.option("name") ??
      (call.name === "inclusion_tag" ? undefined : call.args.list[0]) ??
      annotatedName(call),
  }),
];
