import type { Language } from "../language.js";

function dialect(name: string, endings: string, grammar = name): Language {
  return {
    name,
    grammar,
    title: "C/C++",
    family: "c",
    extensions: endings.split(" ").map((ending) => `.${ending}`),
    depth: "resolved",
    buildFiles: /^CMakeLists\.txt$/i,
    optimising: "costly",
    manifests: /^compile_commands\.json$/,
    builtManifest: { name: "compile_commands.json", folders: /^([._]?build|out$|cmake-build-)/i },
    testFiles: /[._-](unit)?tests?\.\w+$|(^|\/)test[_-][^/]+$/,
    hooks: /^(w?main|WinMain|DllMain|LLVMFuzzer\w+|begin|end|swap|what|operator\b.*|~.*)$/,
    // What the standard library's templates ask of the types that they are given.
    calledFromOutside:
      /^(operator\b.*|~.*|c?r?(begin|end)|size|data|empty|get|swap|what|insert|push_(back|front)|(try_|un)?lock\w*|(de)?allocate)$/,
    prototypes: true,
    prelude: "cpp/prelude.hpp",
    load: () => import("./support.js"),
  };
}

export const C_LANGUAGES: Language[] = [
  dialect("c", "c"),
  // A `.h` file may be either language, and the C++ grammar reads both.
  dialect("c-header", "h", "cpp"),
  dialect("cpp", "cc cpp cxx c++ hh hpp hxx h++ ipp inl tpp"),
];
