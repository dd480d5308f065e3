import fc from "fast-check";

// Few names and paths, so that edits often change what other files mean.
const pick = fc.constantFrom;
const line = (parts: TemplateStringsArray, ...choices: fc.Arbitrary<string>[]) =>
  fc.tuple(...choices).map((chosen) => String.raw({ raw: parts }, ...chosen));
const [value, type, member] = [pick("f", "g", "v"), pick("A", "B"), pick("m", "n")];
const name = fc.oneof(value, type);
const specifier = pick("./a", "./b", "./c", "./d", "@/a", "@/d");
const pyModule = pick("pkg", "pkg.a", "pkg.b", "pkg.sub", "pkg.sub.c", ".", ".a", ".sub");
const rustModule = pick("crate", "crate::a", "crate::b", "crate::c", "x", "x::c");

/** For each language: its files, what each starts with, any further line, and a manifest. */
export const RANDOM_SOURCE = {
  TypeScript: {
    paths: ["a.ts", "b.ts", "c.ts", "c.js", "d.ts", "d/index.ts", "d/a.ts", "globals.d.ts"],
    line: fc.oneof(
      line`import { ${name} } from "${specifier}";`,
      line`import * as ns from "${specifier}"; ns.${value}().${member}();`,
      line`export * from "${specifier}";`,
      line`export { ${name} as ${name} } from "${specifier}";`,
      line`export function ${value}(): ${type} { return new ${type}(); }`,
      line`export const ${value} = ${pick("f()", "g", "new A()", "v.m()")};`,
      line`export class ${type} ${pick("", "extends A", "extends B")} { ${member}(): ${type} { return this.${member}(); } }`,
      line`export function ${value}() { function ${member}() { return new ${type}(); } return { ${member} }; }`,
      line`export const ${value} = { ${member}() { return ${value}; } };`,
      line`declare global { interface ${type} { ${member}(): ${type} } const ${value}: typeof import("${specifier}"); }`,
      line`export namespace ${type} { export function ${member}() { return ${value}; } }`,
      line`declare function ${value}(): ${type};`,
      line`${value}${pick("", "()")}.${member}().${member}();`,
      pick("", "}{"),
    ),
    manifest: ["tsconfig.json", line`{ "compilerOptions": { "paths": { "@/*": ["${pick("./*", "./d/*", '"')}"] } } }`],
  },
  Python: {
    paths: ["main.py", "pkg/__init__.py", "pkg/a.py", "pkg/b.py", "pkg/sub/__init__.py", "pkg/sub/c.py", "conftest.py"],
    line: fc.oneof(
      line`from ${pyModule} import ${fc.oneof(name, pick("*", "a", "sub"))}`,
      line`from ${pyModule} import ${name} as ${name}`,
      line`import pkg\npkg.${pick("a", "sub", "sub.c")}.${value}().${member}()`,
      line`def ${value}() -> ${type}: return ${type}()`,
      line`${value} = ${pick("f()", "g", "A()")}`,
      line`class ${type}(${pick("", "A", "B")}):\n  def ${member}(self) -> "${type}": return self.${member}()`,
      line`${value}${pick("", "()")}.${member}().${member}()`,
      line`import pkg.${pick("a", "b", "sub.c")}\n${value} = pkg${pick("", ".a", ".b", ".sub")}.${name}`,
      line`def ${value}():\n  class ${type}:\n    def ${member}(self): return ${value}\n  return ${type}()`,
      line`pytest_plugins = ["pkg.${pick("a", "b")}"]`,
      line`__all__ = ["${name}"]`,
      line`import pytest\n@pytest.fixture\ndef ${value}() -> ${type}: pass`,
      line`def test_it(${value}): ${value}.${member}()`,
    ),
    manifest: ["pyproject.toml", line`[tool.pytest.ini_options]\npythonpath = ["${pick(".", "pkg", '"')}"]`],
  },
  Go: {
    paths: ["main.go", "p/a.go", "p/b.go", "p/a_test.go", "q/a.go", "q/b.go"],
    head: (file: string) => `package ${file.includes("/") ? file[0] : "main"}\nimport ("x/p"; . "x/q")`,
    line: fc.oneof(
      line`type ${type} struct { ${pick("", "B", "p.A", "F A")} }`,
      line`type ${type} struct { ${pick("M", "N")} func() ${type} }`,
      line`type ${type} ${pick("= p.B", "interface { M() B }")}`,
      line`func (r ${type}) ${pick("M", "N")}() ${type} { return r.${pick("M()", "N()", "F")} }`,
      line`func ${pick("F", "G")}() ${pick("", "p.")}${type} { return nil }`,
      line`var ${pick("V", "_")} = ${pick("F()", "p.G()", "V", "p.V", "A{}")}.${pick("M", "N")}()`,
    ),
    manifest: ["go.mod", line`module ${pick("x", "y")}`],
  },
  Rust: {
    paths: ["src/lib.rs", "src/a.rs", "src/b.rs", "src/c.rs", "src/c/mod.rs", "tests/t.rs"],
    head: (file: string) => (file === "src/lib.rs" ? "pub mod a; pub mod b; pub mod c;" : "use crate::a::*;"),
    line: fc.oneof(
      line`pub use ${rustModule}::${fc.oneof(name, pick("*", "T", "A as B", "f as g"))};`,
      line`pub struct ${type}${pick(";", " { pub m: B }")}`,
      line`impl std::ops::Deref for ${type} { type Target = ${rustModule}::${type}; }`,
      line`pub fn ${value}(x: ${type}) { x.${member}.${member}(); String::new().${member}(); }`,
      line`pub trait T { fn ${member}(&self) -> ${type} { todo!() } }`,
      line`impl ${pick("T for ", "crate::b::T for ")}${type} {}`,
      line`impl ${type} { pub fn ${member}(&self) -> ${type} { todo!() } }`,
      line`pub fn ${value}() -> ${type} { ${rustModule}::${value}().${member}().${member}() }`,
    ),
    manifest: ["Cargo.toml", line`[package]\nname = "${pick("x", "y", '"')}"`],
  },
  Java: {
    paths: ["p/A.java", "p/B.java", "p/C.java", "q/A.java", "q/B.java", "Main.java"],
    head: (file: string) => (file.includes("/") ? `package ${file[0]};` : ""),
    line: fc.oneof(
      line`import ${pick("p", "q")}.${pick("*", "A", "B")};`,
      line`import static ${pick("p", "q")}.${type}.${pick("*", "m")};`,
      line`public class ${type} ${pick("", "extends A", "extends q.B")} { public ${pick("", "static")} ${type} ${member}(${pick("", "int i")}) { return ${member}().${member}(); } }`,
      line`class C { void run(${pick("", "p.", "q.")}${type} x) { x.${member}().${member}(); ${member}(1); } }`,
    ),
    manifest: ["pom.xml", line`<project>${pick("", "</project>")}`],
  },
  Ruby: {
    paths: ["a.rb", "b.rb", "c.rb", "lib/a.rb", "lib/d.rb", "lib/e.rb"],
    line: fc.oneof(
      line`require_relative "${pick("a", "b", "lib/d")}"`,
      line`class ${type}; def ${member}; ${value}(1); end; end`,
      line`def ${value}(x); ${type}.new.${member}(x); end`,
    ),
    manifest: ["Gemfile", line`gem "${value}"`],
  },
} as const;
