import path from "node:path";

/** Writes dist/types: the declarations that the library's types lead to. `npm run typecheck` does the checking. */
export async function emitTypes() {
  const { default: ts } = await import("typescript");
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const program = ts.createProgram(fileNames, { ...options, noCheck: true, emitDeclarationOnly: true });
  const reached = new Set([path.resolve("src/index.ts")]);
  for (const file of reached) {
    const { diagnostics } = program.emit(program.getSourceFile(file), (target, text) => {
      ts.sys.writeFile(target, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles)
        if (fileName[0] === ".") reached.add(path.resolve(file, "..", fileName.replace(/js$/, "ts")));
    });
    if (diagnostics.length) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  }
}
