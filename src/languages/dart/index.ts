import type { Language } from "../language.js";

export const dart: Language = {
  name: "dart",
  title: "Dart",
  family: "dart",
  extensions: [".dart"],
  depth: "resolved",
  optimising: "costly",
  manifests: /^pubspec\.yaml$/,
  testFiles: /_test\.dart$/,
  catchAll: /^noSuchMethod$/,
  hooks: /^(main|constructor|call|toString|toJson|hashCode|noSuchMethod|operator\b.*)$/,
  prelude: "dart/prelude.dart",
  load: () => import("./support.js"),
};
