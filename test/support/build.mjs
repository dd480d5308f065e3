import { execFileSync } from "node:child_process";

/** Tests start the real CLI and its worker threads, which run from `dist`. */
export default function build() {
  execFileSync(process.execPath, ["scripts/build.mjs", "--no-types"], { stdio: "inherit" });
}
