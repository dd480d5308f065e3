import type { Language } from "../language.js";

export const python: Language = {
  name: "python",
  title: "Python",
  family: "python",
  extensions: [".py", ".pyi"],
  depth: "resolved",
  buildFiles: /^((requirements|constraints).*\.txt|setup\.py|noxfile\.py|MANIFEST\.in)$/i,
  tracebackEndsAtFault: true,
  manifests: /^(pyproject\.toml|setup\.cfg|pytest\.ini|tox\.ini|requirements.*\.txt)$/,
  testFiles: /(^|\/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$|^testing\//,
  folderModule: "__init__",
  importsNeighbours: true,
  folderFile: /^__init__\.pyi?$/,
  catchAll: /^__getattr(ibute)?__$/,
  hooks: /^(__\w+__|main|setup|teardown|(setUp|tearDown)\w*|pytest_\w+|(visit|depart|do)_\w+|Meta)$/,
  calledFromOutside:
    /^(write(lines)?|read(line|lines|into)?|flush|a?close|seek|tell|truncate|fileno|isatty|(read|writ|seek)able|closed|encoding|buffer|keys|items|values|get|send|throw|filter|_\w+_)$/,
  loadedBy: "import, with its packages",
  canBeImported: () => false,
  declarationFiles: /\.pyi$/,
  prelude: "python/prelude.pyi",
  load: () => import("./support.js"),
  describeProject: async (repo) => (await import("./project.js")).describeProject(repo),
};
