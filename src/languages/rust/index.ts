import type { Language } from "../language.js";

export const rust: Language = {
  name: "rust",
  title: "Rust",
  family: "rust",
  extensions: [".rs"],
  depth: "resolved",
  manifests: /^Cargo\.toml$/,
  testFiles: /(^|\/|_)tests?\.rs$|(^|\/)benches\//,
  folderFile: /^(mod|lib|main)\.rs$/,
  matchesByName: true,
  hooks: /^(main|_)$/,
  prelude: "rust/prelude.rs",
  load: () => import("./support.js"),
  describeProject: async (repo) => (await import("./project.js")).describeProject(repo),
};
