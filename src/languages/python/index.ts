import type { Language } from "../language.js";

export const python: Language = {
  name: "python",
  title: "Python",
  family: "python",
  extensions: [".py", ".pyi"],
  depth: "resolved",
  manifests: /^(pyproject\.toml|setup\.cfg|pytest\.ini|tox\.ini|requirements.*\.txt)$/,
  testFiles: /(^|\/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$|^testing\//,
  folderFile: /^__init__\.pyi?$/,
  hooks: /^(__\w+__|main|setup|teardown|(setUp|tearDown)\w*|pytest_\w+|(visit|depart|do)_\w+|Meta)$/,
  prelude: "python/prelude.pyi",
  load: () => import("./support.js"),
  describeProject: async (repo) => (await import("./project.js")).describeProject(repo),
};
