// Puts each grammar's .wasm beside its queries, from the package that grammars/<name>/grammar.json names.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import glob from "fast-glob";

export function copyGrammars() {
  const notices = new Map();
  for (const manifest of glob.sync("grammars/*/grammar.json").sort()) {
    const { package: name, wasm, source, license, copyright } = JSON.parse(readFileSync(manifest, "utf8"));
    const folder = path.join("node_modules", name);
    copyFileSync(path.join(folder, wasm), path.join(path.dirname(manifest), "grammar.wasm"));
    const built = notices.get(name) ?? { text: readFileSync(path.join(folder, "LICENSE"), "utf8"), grammars: [] };
    // A package that builds others' grammars carries only its own copyright line.
    built.grammars.push(
      `- ${path.basename(path.dirname(manifest))}: ${source} (${license})${copyright ? `. ${copyright}` : ""}`,
    );
    notices.set(name, built);
  }
  const sections = [...notices].map(([name, { text, grammars }]) => `## ${name}\n\n${grammars.join("\n")}\n\n${text}`);
  writeFileSync("grammars/NOTICES.md", `# Licences of the bundled grammars\n\n${sections.join("\n")}`);
}
