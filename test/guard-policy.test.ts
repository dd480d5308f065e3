import { symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { admit, createPolicy } from "../src/guard/policy.js";
import { decodeText, printable } from "../src/guard/text.js";
import { makeFolder } from "./support/repo.js";

const policyWith = (graftignore = "", ignored = false) => createPolicy({ graftignore, isGitIgnored: () => ignored });

test.each([
  ["SECRET", ".env .ENV app/.env.local .env.production .envrc prod.env .env.bak example/.env .env.distributed"],
  ["SECRET", "tls/server.pem a.KEY a.p12 a.key.old id_rsa keys/id_ed25519_work id_rsa~ .ssh/deploy .npmrc _netrc"],
  ["SECRET", ".aws/credentials credentials.json .kube/config .docker/config.json service-account.json a.tfstate"],
  ["SECRET", ".git .git/config .GIT/config vendor/lib/.git/HEAD .git-credentials config/secrets.yml"],
  ["BINARY", "logo.PNG a.pdf a.wasm data.sqlite font.woff2"],
  ["LOCKFILE", "package-lock.json web/yarn.lock Cargo.lock Gemfile.lock uv.lock go.sum"],
  ["MINIFIED", "jquery.min.js site.min.css"],
  [undefined, ".env.example .env.sample .env.local.example example.env .env.template id_rsa.pub .ssh/id_rsa.pub"],
  [undefined, "credentials.ts keys.py secrets.py env.ts id_rsa_test.go credentials/index.ts key.ts .env/lib/a.py"],
  [undefined, ".gitignore .github/ci.yml src/build/a.ts dist/a.js admin.js lock.ts bin/run"],
])("%s: %s", (reason, paths) => {
  for (const file of paths.split(" ")) {
    const refusal = policyWith().refusal(file);
    expect([file, refusal?.reason]).toEqual([file, reason]);
    if (refusal) expect(refusal.next).not.toHaveLength(0);
  }
});

test("build output is what git ignores in a build folder, bar installed packages", () => {
  const paths = ["dist/a.js", "web/.next/a.js", "node_modules/a/dist/a.js", "notes/a.md", "build", "layout/a.ts"];
  const refused = paths.filter((file) => policyWith("", true).refusal(file)?.reason === "BUILD_OUTPUT");
  expect(refused).toEqual(["dist/a.js", "web/.next/a.js"]);
});

test(".graftignore reads as .gitignore does, however it was saved", () => {
  const policy = policyWith("\uFEFF*.snap\r\n# notes\r\n!keep.snap\r\n/private/\r\ncafé/\r\n");
  const hidden = ["deep/a.snap", "private/a.ts", "PRIVATE/a.ts", "private/scan.pdf", "café/a.ts".normalize("NFD")];
  for (const file of hidden) expect(policy.refusal(file)?.reason).toBe("GRAFTIGNORE");
  for (const file of ["keep.snap", "src/private/a.ts", "a.ts", "", "..."]) expect(policy.refusal(file)).toBeUndefined();
});

test(".graftignore cannot lift a ban", () => {
  expect(policyWith("!.env\n!*").refusal(".env")?.reason).toBe("SECRET");
});

test.skipIf(process.platform === "win32")("a ban holds for a link's name and for its target", () => {
  const root = makeFolder({ ".env": "", ".git/config": "", "private/a.ts": "", "a.ts": "" });
  const links = {
    "notes.txt": ".env",
    "a.png": ".env",
    meta: ".git",
    open: "private",
    ".npmrc": "a.ts",
    "b.ts": "a.ts",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path.join(root, name));
  const verdict = (file: string) => admit(policyWith("private/"), root, file);
  expect(verdict("notes.txt")).toMatchObject({ path: "notes.txt", reason: "SECRET" });
  const reasons = ["a.png", "meta/config", "open/a.ts", ".npmrc"].map((file) => verdict(file)?.reason);
  expect(reasons).toEqual(["SECRET", "SECRET", "GRAFTIGNORE", "SECRET"]);
  expect(verdict("b.ts")).toBe("a.ts");
});

const TEXT = "const 名前 = 'é\uFFFD';\r\n";

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16LE", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
])("%s decodes", (_, bytes) => expect(decodeText(bytes)?.text).toBe(TEXT));

test("other bytes are lossy text or binary", () => {
  expect(decodeText(Buffer.from("café", "latin1"))).toEqual({ text: "caf\uFFFD", lossy: true });
  expect(decodeText(Buffer.from(TEXT))?.lossy).toBe(false);
  expect(decodeText(Buffer.alloc(0))).toEqual({ text: "", lossy: false });
  expect(decodeText(Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13]))).toBeUndefined();
  expect(decodeText(Buffer.alloc(64))).toBeUndefined();
});

test.each(['const separator = "\0";\n', `${"// A line of ordinary source.\n".repeat(9)}a.split("\0\0");\n`])(
  "source with a stray NUL is still text",
  (source) => expect(decodeText(Buffer.from(source))?.text).toBe(source),
);

test("printable shows what a terminal would obey and leaves text alone", () => {
  expect(printable("a\x1b[2Jb\rc\x9b\u202ed\0")).toBe("a\\x1b[2Jb\\x0dc\\x9b\\u202ed\\x00");
  expect(printable("a\tb\r\nשלום 👩‍💻\n")).toBe("a\tb\r\nשלום 👩‍💻\n");
});
