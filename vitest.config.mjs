import { defineConfig } from "vitest/config";
import { buildConstants } from "./scripts/constants.mjs";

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
