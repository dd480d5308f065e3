import { readFileSync } from "node:fs";
import glob from "fast-glob";
import { defineConfig } from "vitest/config";
import { buildConstants } from "./scripts/constants.mjs";
import { copyGrammars } from "./scripts/grammars.mjs";

// The cache versions digest the grammars, and must equal those of the build that the tests start.
copyGrammars();

const files = glob.sync("test/**/*.test.{ts,mjs}");
const mocking = files.filter((file) => readFileSync(file, "utf8").includes("vi.mock("));

export default defineConfig({
  test: {
    globalSetup: ["test/support/build.mjs"],
    maxWorkers: "100%",
    // Loading the source and the grammars takes longer than most files' tests, so only one that mocks loads them anew.
    projects: [
      project(
        "shared",
        files.filter((file) => !mocking.includes(file)),
        false,
      ),
      project("isolated", mocking, true),
    ],
  },
});

function project(name, include, isolate) {
  return {
    define: buildConstants(),
    test: { name, include, isolate, testTimeout: 60_000, hookTimeout: 60_000 },
  };
}
