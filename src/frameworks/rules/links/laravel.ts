import { runs } from "../../links/channels.js";
import { handlesMessage, sendsMessage } from "../../links/messages.js";
import { classNames } from "../../links/names.js";
import { renders, type TemplateRules } from "../../links/templates.js";

const FOLDERS: Record<string, string> = { "@x": "components/", "@livewire": "livewire/" };

export const templates: TemplateRules = {
  files: /\.blade\.php$/,
  paths(name, _from, call) {
    const path = (FOLDERS[call] ?? "") + name.replace(/^.*::/, "").replaceAll(".", "/");
    return [`views/${path}.blade.php`, `views/${path}/index.blade.php`];
  },
  includes: /^(@(extends|include\w*|each|component|x|livewire)|view)$/,
  urls: /^(url|route|to_route)$/,
  assets: /^(@vite|asset|mix)$/,
  assetFolders: ["public"],
  helpers: /helpers?\.php$|\/Helpers?\/[a-z]\w*\.php$/,
  builtins: /^(\$(loop|errors|slot|attributes)|@.*)$/,
  namesClasses: true,
  sigil: "$",
  accessors: (name) => [name, `get${pascalCase(name)}Attribute`],
  call(name, [component], place, links) {
    const type = FOLDERS[name] && component && links.types.named(pascalCase(component.replace(/.*\./, "")), place.file);
    if (type && /\/(Components|Livewire)\//.test(type.path)) links.add(place, type);
  },
};

function pascalCase(name: string): string {
  return name.replace(/(?:^|[_-])(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export const links = [
  classNames,
  renders(templates, { calls: /^(view|make|markdown)$/, exposes: /^with$/ }),
  sendsMessage("laravel event", /^(event|dispatch(If|Unless)?)$/, true),
  handlesMessage("laravel event", /^handle$/),
  runs(/^dispatch(_?[sS]ync|If|Unless|AfterResponse)?$/, "handle"),
];
