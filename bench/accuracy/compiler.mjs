import path from "node:path";
import ts from "typescript";
import { listFiles } from "../support/repos.mjs";

const OPTIONS = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  strict: true,
  allowJs: true,
  noEmit: true,
  types: [],
};

/** One program for the whole repo, in which each file's imports resolve by its own nearest tsconfig. */
export function compile(root, files) {
  const relative = (file) => path.relative(root, file).replaceAll("\\", "/");
  const packages = workspacePackages(root);
  const optionsFor = nearestOptions(root);
  const imports = new Map();
  const host = ts.createCompilerHost(OPTIONS, true);
  host.resolveModuleNameLiterals = (literals, importer) =>
    literals.map(({ text: specifier, pos, parent }) => {
      const resolution = ts.resolveModuleName(specifier, importer, optionsFor(importer), host);
      // Neither the JSX runtime, which the compiler adds, nor `declare module` is an import in the text.
      if (pos < 0 || ts.isModuleDeclaration(parent)) return resolution;
      const target = resolution.resolvedModule?.resolvedFileName;
      const known = imports.get(relative(importer)) ?? [];
      imports.set(relative(importer), [...known, { specifier, target: target && relative(target) }]);
      return resolution;
    });
  const program = ts.createProgram(
    files.map((file) => path.join(root, file)),
    OPTIONS,
    host,
  );
  const sources = files.map((file) => ({ file, source: program.getSourceFile(path.join(root, file)) }));
  return { checker: program.getTypeChecker(), sources, imports, packages };
}

/**
 * The files that a file imports. With nothing installed the compiler cannot follow the name of a workspace package,
 * so an edge into such a package is neither right nor wrong.
 */
export function importsOf({ imports, packages }, file) {
  const all = imports.get(file) ?? [];
  const unresolved = all.filter(({ target }) => !target);
  const named = packages.filter(({ name }) =>
    unresolved.some(({ specifier }) => `${specifier}/`.startsWith(`${name}/`)),
  );
  return {
    targets: all.flatMap(({ target }) => target ?? []),
    isUnknowable: (target) => named.some(({ folder }) => target.startsWith(folder)),
  };
}

export function placeOf(file, node) {
  return `${file}:${lineOf(node)}`;
}

export const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;

function workspacePackages(root) {
  return listFiles(root, /(?:^|\/)package\.json$/).flatMap((manifest) => {
    const name = ts.readConfigFile(path.join(root, manifest).replaceAll("\\", "/"), ts.sys.readFile).config?.name;
    return name ? { name, folder: manifest.slice(0, -"package.json".length) } : [];
  });
}

/** The options of the nearest tsconfig, or of the project that it refers to and that includes the file. */
function nearestOptions(root) {
  const parsed = new Map();
  const parse = (config) => {
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
    if (!parsed.has(config)) parsed.set(config, ts.getParsedCommandLineOfConfigFile(config, {}, host));
    return parsed.get(config) ?? [];
  };
  return (file) => {
    const config = ts.findConfigFile(path.dirname(file), ts.sys.fileExists);
    if (!config || path.relative(root, config).startsWith("..")) return OPTIONS;
    const nearest = parse(config);
    const referred = (nearest.projectReferences ?? []).flatMap((other) => parse(ts.resolveProjectReferencePath(other)));
    const { options } = referred.find(({ fileNames }) => fileNames.includes(file)) ?? nearest;
    return { ...options, module: OPTIONS.module, moduleResolution: OPTIONS.moduleResolution, allowJs: true };
  };
}
