import { symlinkSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { linkTarget, locate, relativeWithin } from "../src/guard/paths.js";
import { makeFolder } from "./support/repo.js";

/** A project beside a folder that is none of its business, whose name begins with the project's. */
function setUp(links: Record<string, string> = {}) {
  const parent = makeFolder({ "app/src/a.ts": "", "app/..notes": "", "app-other/private.txt": "" });
  const root = path.join(parent, "app");
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path.join(root, name));
  return { parent, root };
}

function outcome(root: string, given: string) {
  try {
    return locate(root, given);
  } catch (error) {
    return `!${error.code}`;
  }
}

test.each([
  ["src/a.ts", "src/a.ts"],
  ["./src//a.ts", "src/a.ts"],
  ["src\\a.ts", "src/a.ts"],
  [".\\src\\a.ts", "src/a.ts"],
  ["src/", "src"],
  ["", ""],
  [".", ""],
  ["../app/src/a.ts", "src/a.ts"],
  ["..notes", "..notes"],
  ["gone/long/ago.ts", "gone/long/ago.ts"],
  ["src/a.ts/was-a-folder.ts", "src/a.ts/was-a-folder.ts"],
  ["..", "!OUTSIDE_ROOT"],
  ["../app-other/private.txt", "!OUTSIDE_ROOT"],
  ["src\\..\\..\\app-other\\private.txt", "!OUTSIDE_ROOT"],
  ["gone/../../app-other/missing.txt", "!OUTSIDE_ROOT"],
  ["Q:\\work\\a.ts", "!OUTSIDE_ROOT"],
  ["q:/work/a.ts", "!OUTSIDE_ROOT"],
  ["a\0.ts", "!BAD_USAGE"],
])("%j is %j", (given, expected) => {
  expect(outcome(setUp().root, given)).toBe(expected);
});

test("an absolute path is inside or outside, and the error says where the root is", () => {
  const { parent, root } = setUp();
  expect(locate(root, path.join(root, "src", "a.ts"))).toBe("src/a.ts");
  expect(() => locate(root, path.join(parent, "app-other"))).toThrow(`outside the project root ${root}`);
});

test("either Unicode form finds the file", () => {
  const onDisk = `${"café".normalize("NFD")}/${"naïve.ts".normalize("NFC")}`;
  const root = makeFolder({ [onDisk]: "" });
  const expected = process.platform === "darwin" ? onDisk.normalize() : onDisk;
  for (const form of ["NFC", "NFD"]) expect(locate(root, onDisk.normalize(form))).toBe(expected);
});

test.each([
  ["c:\\Work\\APP\\src\\a.ts", "src/a.ts"],
  ["C:/work/app", ""],
  ["C:\\work\\app-other", undefined],
  ["D:\\work\\app\\a.ts", undefined],
  ["\\\\server\\share\\work\\app\\a.ts", undefined],
])("on Windows, %j is %j", (given, expected) => {
  expect(relativeWithin("C:\\work\\app", given, path.win32)).toBe(expected);
});

describe.skipIf(process.platform === "win32")("symlinks", () => {
  const links = {
    "same.ts": "src/a.ts",
    lib: "src",
    soon: "src/soon.ts",
    file: "../app-other/private.txt",
    folder: "../app-other",
    chain: "file",
    dangling: "../app-other/missing.txt",
    ping: "pong",
    pong: "ping",
  };

  test("a link that stays inside keeps its name, and its target can be asked for", () => {
    const { root } = setUp(links);
    const names = ["same.ts", "lib/a.ts", "lib/gone.ts", "soon"];
    expect(names.map((name) => locate(root, name))).toEqual(names);
    expect(names.map((name) => linkTarget(root, name))).toEqual(["src/a.ts", "src/a.ts", "src/gone.ts", "src/soon.ts"]);
  });

  test.each(["file", "folder", "folder/private.txt", "folder/missing.txt", "chain", "dangling", "dangling/more"])(
    "%s leads outside, whether or not anything is there",
    (given) => expect(outcome(setUp(links).root, given)).toBe("!OUTSIDE_ROOT"),
  );

  test.each(["ping", "ping/a.ts"])("%s is a loop", (given) => {
    expect(() => locate(setUp(links).root, given)).toThrow("its symlinks form a loop");
  });

  test("the root may be reached through a link", () => {
    const { parent, root } = setUp();
    const alias = path.join(parent, "alias");
    symlinkSync(root, alias);
    expect(locate(root, path.join(alias, "src/a.ts"))).toBe("src/a.ts");
    expect(locate(alias, path.join(root, "src/a.ts"))).toBe("src/a.ts");
    expect(locate(alias, "src/a.ts")).toBe("src/a.ts");
  });

  test("whatever is located lies inside, and locates to itself", () => {
    const { root } = setUp(links);
    const segment = fc.constantFrom("..", ".", "src", "app", "app-other", "private.txt", ...Object.keys(links));
    const paths = fc.tuple(fc.array(segment, { maxLength: 5 }), fc.constantFrom("/", "\\"));
    const holds = fc.property(paths, ([segments, separator]) => {
      const located = outcome(root, segments.join(separator));
      if (located.startsWith("!")) return;
      expect(located).not.toMatch(/^(\.\.|file|folder|chain|dangling)(\/|$)/);
      expect(locate(root, located)).toBe(located);
    });
    fc.assert(holds, { seed: 1, numRuns: 500 });
  });

  test("a name that really holds a backslash is found", () => {
    expect(locate(makeFolder({ "a\\b.ts": "" }), "a\\b.ts")).toBe("a\\b.ts");
  });
});
