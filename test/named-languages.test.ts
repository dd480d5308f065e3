import { describe, expect, test } from "vitest";
import { isTestPath } from "../src/languages/registry.js";
import { EdgeFlag } from "../src/model/snapshot.js";
import { checkBindings, checkDefinitions, splitFixture } from "./support/bindings.js";
import { expectSameAsCold, open } from "./support/indexing.js";
import { makeRepo, writeFiles } from "./support/repo.js";

/** Each symbol as `kind Owner.name`, behind a minus where it is private. */
const DEFINITIONS: [path: string, text: string, symbols: string][] = [
  [
    "a.cs",
    "namespace N;\npublic record R(int Id);\nclass C { int a, b; public C() { void Local() {} } public int P => 1; }\n",
    "class R, property R.Id, class C, -field C.a, -field C.b, constructor C.constructor, -function constructor.Local, property C.P",
  ],
  [
    "a.rb",
    "module M\n class C\n  K = 1\n  attr_reader :a\n  def initialize; end\n  private\n  def b; end\n  def self.c; end\n end\nend\n",
    "class C, constant C.K, property C.a, constructor C.initialize, -method C.b, method C.c",
  ],
  [
    "a.php",
    "<p><?php\nclass C { const K = 1; function __construct(private D $d) {} private function m() {} }\nfunction f() {}\n",
    "class C, constant C.K, constructor C.__construct, -field C.d, -method C.m, function f",
  ],
  [
    "a.kt",
    "class C\ninternal constructor(val a: Int, b: Int) {\n  private fun m() { val x = 1 }\n}\nfun interface I {\n  fun f()\n}\nfun C.ext() = 1\n",
    "class C, property C.a, -method C.m, interface I, method I.f, function C.ext",
  ],
  [
    "a.swift",
    "struct S { private(set) var a = 1\n init() { if #available(iOS 14, *) {} } }\nextension S { private func m() {} }\nenum E { case x, y }\n",
    "struct S, field S.a, constructor S.init, impl S, -method S.m, enum E, variant E.x, variant E.y",
  ],
  [
    "a.scala",
    "case class C(a: Int) { private def m = { val x = 1; x } }\nobject O:\n  def f(a: Int) = 1\n  def f() = 2\n",
    "class C, field C.a, -method C.m, module O, method O.f",
  ],
  [
    "a.dart",
    "class C { final int _a; C(this._a); C.none() : _a = 0; int get g => 1; void m() { var x = 1; } }\nvoid main() {}\n",
    "class C, -field C._a, constructor C.constructor, constructor C.none, property C.g, method C.m, function main",
  ],
  [
    "a.lua",
    "local M = {}\nlocal function f() local x = 1 end\nfunction M:a() end\nM.b = function() end\nreturn M\n",
    "-variable M, -function f, method M.a, method M.b",
  ],
  [
    "a.bats",
    'X=1\nX=2\nf() {\n  local y=1\n}\n@test "it runs" {\n  f\n}\n',
    "variable X, function f, function it runs",
  ],
];

describe("definitions", () => {
  test.each(DEFINITIONS)("%s, with either line ending", checkDefinitions);
});

const REPO = `
//- cs/Shop.cs
namespace Shop.Core { public class Cart { public void Pay() {} } }
//- cs/Other.cs
namespace Other { public class Cart {} }
//- cs/Usings.cs
global using Shop.Core;
//- cs/Till.cs
class Till { void Run(Cart cart) { cart.Pay(); } }
//                    ^ cs/Shop.cs#Cart
//                    ^ !cs/Other.cs#Cart
//                                      ^ cs/Shop.cs#Pay
//- lib/shop/cart.rb
class Cart; def total; end; end
//- lib/shop/tax.rb
RATE = 1
//- lib/shop.rb
require "shop/cart"
require_relative "shop/tax"
def run(total) = total + Cart.new.total
#                ^ !lib/shop/cart.rb#total
#                                 ^ lib/shop/cart.rb#total
//- kt/Cart.kt
package shop.core
class Cart
class File
fun pay() {}
//- kt/Till.kt
package shop.till
import shop.core.*
import java.io.File
fun run(f: File) { Cart(); pay() }
//         ^ !kt/Cart.kt#File
//                 ^ kt/Cart.kt#Cart
//                         ^ kt/Cart.kt#pay
//- scala/Bag.scala
package bags
class Bag
//- scala/Till.scala
import bags.{Bag => Sack}
class Till(s: Sack)
//            ^ scala/Bag.scala#Bag
//- pkg/pubspec.yaml
name: shop
//- pkg/lib/cart.dart
void pay() {}
//- pkg/bin/till.dart
import 'package:shop/cart.dart';
void main() { pay(); }
//            ^ pkg/lib/cart.dart#pay
//- lua/shop/cart/init.lua
local M = {}
function M.pay() end
return M
//- lua/shop/till.lua
local cart = require "shop.cart"
local function run(other) cart.pay(); other.pay() end
--                             ^ lua/shop/cart/init.lua#pay
--                                          ^ ?lua/shop/cart/init.lua#pay
//- sh/lib/log.sh
log() { :; }
//- sh/run.sh
source "$(dirname "$0")/lib/log.sh"
  log hello
# ^ ?sh/lib/log.sh#log
`;

test("scopes and imports resolve a name, and a name alone is possible", () => checkBindings(REPO));

test("a file depends on what it includes, requires, imports or sources", async () => {
  const stated = {
    "cs/Shop.cs": ["cs/Till.cs"],
    "lib/shop/cart.rb": ["lib/shop.rb"],
    "lib/shop/tax.rb": ["lib/shop.rb"],
    "pkg/lib/cart.dart": ["pkg/bin/till.dart"],
    "lua/shop/cart/init.lua": ["lua/shop/till.lua"],
    "sh/lib/log.sh": ["sh/run.sh"],
  };
  const snapshot = await open(makeRepo(splitFixture(REPO))).snapshot();
  const { edgeStart, edgeTarget, edgeFlags } = snapshot.columns;
  const found: Record<string, string[]> = Object.fromEntries(Object.keys(stated).map((path) => [path, []]));
  for (let file = 0; file < snapshot.fileCount; file++) {
    for (let edge = edgeStart[file]; edge < edgeStart[file + 1]; edge++) {
      if (!(edgeFlags[edge] & EdgeFlag.Possible)) found[snapshot.path(edgeTarget[edge])]?.push(snapshot.path(file));
    }
  }
  expect(found).toEqual(stated);
});

test("an index that follows edits equals a cold one", async () => {
  const root = makeRepo(splitFixture(REPO));
  const workspace = open(root);
  await workspace.snapshot();
  for (const edit of [
    { "cs/Usings.cs": "global using Other;\n" },
    { "kt/Near.kt": "package shop.till\nclass Cart\nfun pay() {}\n" },
    { "lua/shop/cart/init.lua": "return { pay = function() end }\n" },
    { "pkg/pubspec.yaml": "name: other\n" },
  ]) {
    writeFiles(root, edit);
    await expectSameAsCold(await workspace.snapshot(), root);
  }
});

test("test files are told by their names", () => {
  const tests = [
    "db/db_test.cc",
    "A.Tests/B.cs",
    "a_spec.rb",
    "ATest.php",
    "src/jvmTest/A.kt",
    "ATests.swift",
    "a_test.dart",
  ];
  expect(tests.filter((path) => !isTestPath(path))).toEqual([]);
  expect(["latest.c", "Contest.cs", "attest.rb", "Latest.kt"].filter(isTestPath)).toEqual([]);
});
