import { defineConfig } from "vitest/config";
import { buildConstants } from "./scripts/constants.mjs";
import { copyGrammars } from "./scripts/grammars.mjs";

// The cache versions digest the grammars, and must equal those of the build that the tests start.
copyGrammars();

export default defineConfig({
  define: buildConstants(),
  test: {
    include: ["test/**/*.test.{ts,mjs}"],
    globalSetup: ["test/support/build.mjs"],
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
