import { expect, test } from "vitest";
import { extractFacts, loadLanguage } from "../src/extract/extract.js";
import { languageOfPath } from "../src/languages/registry.js";

// Valid code that the grammars reject or misread as it stands.
test.each([
  ["a.rs", 'unsafe extern "C" { pub safe fn a(); pub unsafe static B: u8; }', "a B"],
  ["a.rs", "fn a() { f(&raw, &raw const x); try!(x); str![[1]]; }", "a"],
  ["a.rs", "fn a() { let S { #[cfg(x)] b, .. } = s; } trait B = C + D;", "a B"],
  ["a.rs", "cfg_rt! { fn a() { f(&raw); } }", "a"],
  ["a.rs", "ast! { pub struct A #full { b: u8 } }\nfn c() {}", "c"],
  ["a.rs", "fn a() {\n  quote! { struct B; }\n}", "a"],
  ["a.go", "package p\nfunc a() { b := new(1 + 2); c := new([]int) }", "a"],
  ["a.go", "package p\nfunc (a A) Map[T any](x T) {}", "Map"],
  ["A.java", "import module java.base;\nclass A { A(int x) { check(x); super(x); } }", "A A"],
  [
    "A.java",
    "class A { void b(String @Nullable ... x) { switch (x) { case C _, D _ -> {} case final E e -> {} } } }",
    "A b",
  ],
  ["a.py", "lazy import x\nclass A[T = int, **P = [int]]: ...\ndef b[T: int = int](c=1): ...", "A b"],
  ["a.py", "type(x).a = 1\nb = 2", "b"],
])("%s parses whole: %s", async (path, text, names) => {
  const language = languageOfPath(path)!;
  await loadLanguage(language);
  const { errorLines, symbols } = extractFacts(language, `${text}\n`);
  expect({ errorLines, names: symbols.map(({ name }) => name).join(" ") }).toEqual({ errorLines: [], names });
});
