import { execSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { progress } from "./report.mjs";

const USER_CACHE = process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache");
const CACHE = process.env.GRAFT_BENCH_CACHE ?? path.join(USER_CACHE, "graft-bench");

/**
 * The folder of a pinned npm package, installed outside the project on first use. Install scripts run only with
 * `buildFor`, the Node binary for which a native module is to be built.
 */
export function cachedPackage({ name, version, folder = `${name}-${version}`, buildFor }) {
  const prefix = path.join(CACHE, folder);
  const marker = path.join(prefix, "installed");
  if (!existsSync(marker)) {
    progress(`Installing ${name}@${version} into ${prefix}`);
    mkdirSync(prefix, { recursive: true });
    const PATH = buildFor ? path.dirname(buildFor) + path.delimiter + process.env.PATH : process.env.PATH;
    const command = `npm install --prefix . --no-audit --no-fund --ignore-scripts=${!buildFor} ${name}@${version}`;
    execSync(command, { cwd: prefix, env: { ...process.env, PATH }, stdio: ["ignore", 2, 2] });
    writeFileSync(marker, "");
  }
  return path.join(prefix, "node_modules", name);
}
