import type { Language } from "../language.js";

export const php: Language = {
  name: "php",
  title: "PHP",
  family: "php",
  extensions: [".php", ".phtml"],
  depth: "resolved",
  manifests: /^composer\.json$/,
  testFiles: /(Test|Cest)\.php$/,
  catchAll: /^__(call|callStatic|get)$/,
  hooks:
    /^(__\w+|offset(Get|Set|Exists|Unset)|getIterator|jsonSerialize|count|current|key|next|rewind|valid|handle|boot|register)$/,
  prelude: "php/prelude.php",
  load: () => import("./support.js"),
  describeProject: async (repo) => (await import("./composer.js")).describeProject(repo),
};
