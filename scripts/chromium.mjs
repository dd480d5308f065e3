import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

/** The browser that the page's test and benchmark drive: `CHROMIUM`, or else one on the PATH. */
export const chromiumPath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
    .find((file) => existsSync(file));

export function launchChromium() {
  if (!chromiumPath) throw new Error("Chromium is not on the PATH; install it or set CHROMIUM.");
  // WebGL is drawn in software, so no graphics card is needed.
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath: chromiumPath, args });
}
