import type { Language } from "../language.js";

export const ruby: Language = {
  name: "ruby",
  title: "Ruby",
  family: "ruby",
  extensions: [".rb", ".rake", ".gemspec", ".ru"],
  depth: "resolved",
  optimising: "costly",
  testFiles: /_(test|spec)\.rb$|(^|\/)(test|spec)_[^/]+$/,
  catchAll: /^method_missing$/,
  hooks:
    /^(initialize\w*|call|each|to_\w+|inspect|hash|method_missing|respond_to_missing\?|const_missing|included|extended|inherited|prepended|perform|setup|teardown|test_\w+|eql\?|coerce|\W+)$/,
  load: () => import("./support.js"),
};
