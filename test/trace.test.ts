import { describe, expect, test } from "vitest";
import { seededRandom } from "../bench/support/generated-repo.mjs";
import { splitFixture } from "./support/bindings.js";
import { openRepo, realTokens } from "./support/graph.js";

const SHOP = splitFixture(`
//- requirements.txt
fastapi
//- api/main.py
from fastapi import FastAPI
from api.orders import router
app = FastAPI()
app.include_router(router, prefix="/api/orders")
//- api/orders.py
from fastapi import APIRouter
from shop.checkout import Checkout
router = APIRouter()
@router.post("/")
def create_order(cart, checkout: Checkout):
    return checkout.place(cart)
//- shop/checkout.py
from db.store import Store
class Checkout:
    def __init__(self, store: Store):
        self.store = store
    def place(self, cart):
        total = price(cart)
        self.store.insert(total)
    def run(self, name):
        getattr(self, name)()
def price(cart):
    return cart.grand_total()
class Cart:
    def grand_total(self): pass
    def get(self): pass
def peek(anything):
    return anything.get()
//- db/store.py
class Store:
    def insert(self, row): pass
class Disk(Store):
    def insert(self, row):
        super().insert(row)
        flush()
class Memory(Store):
    def insert(self, row): pass
def flush(): pass
//- tests/test_store.py
from db.store import Store
class Fake(Store):
    def insert(self, row): pass
//- web/cart.ts
export function buy() {
  return fetch("/api/orders", { method: "POST" });
}
`);
const chains = ({ paths }) =>
  paths.map(({ steps }) =>
    steps.map(({ name, confidence }) => name + (confidence === "possible" ? "?" : "")).join(" "),
  );

describe("paths", () => {
  test("lead from a route to a symbol, with the line of each call", async () => {
    const reply = await openRepo(SHOP).call("graft_trace", { from: "POST /api/orders", to: "Store.insert" });
    expect(reply.text).toBe(`POST /api/orders  called by web/cart.ts:2
api/orders.py:5 create_order
 6   return checkout.place(cart)
shop/checkout.py:5 Checkout.place
 7   self.store.insert(total)
db/store.py:2 Store.insert
or create_order > Checkout.place
 7   self.store.insert(total)
db/store.py:4 Disk.insert  (possible: through Store)
 5   super().insert(row)
db/store.py:2 Store.insert`);
    expect(reply.paths[0].steps[1]).toMatchObject({ path: "shop/checkout.py", line: 5, confidence: "resolved" });
  });

  test.each([
    ["buy", "flush", ["buy create_order Checkout.place Disk.insert? flush"]],
    ["buy", "POST /api/orders", ["buy create_order"]],
    ["shop/checkout.py:6", "grand_total", ["Checkout.place price Cart.grand_total?"]],
    ["Checkout", "price", ["Checkout Checkout.place price"]],
    [
      "Checkout.place",
      "insert",
      ["Checkout.place Store.insert", "Checkout.place Disk.insert?", "Checkout.place Memory.insert?"],
    ],
    ["Disk.insert", "Memory.insert", []],
    ["peek", "Cart.get", []],
  ])("from %s to %s", async (from, to, expected) => {
    expect(chains(await openRepo(SHOP).call("graft_trace", { from, to }))).toEqual(expected);
  });

  test("start at an inline handler, and cross constructors, tables and callbacks", async () => {
    const { call } = openRepo({
      "package.json": '{ "dependencies": { "express": "5" } }',
      "app.ts": `import express from "express";
import { Mailer, dispatch, each } from "./lib";
const app = express();
app.get("/mail/:id", (req, res) => {
  new Mailer();
});
app.get("/other", () => each([dispatch("a")]));
`,
      "lib.ts": `class Base { constructor() { connect(); } }
export class Mailer extends Base { idle() { stop(); } }
function connect() {}
function stop() {}
const ACTIONS = { halt: stop };
export function dispatch(name) { ACTIONS[name](); }
export function each(list) { list.forEach(connect); }
`,
    });
    const between = async (from, to) => chains(await call("graft_trace", { from, to }));
    expect(await between("/mail/7", "connect")).toEqual(["GET /mail/{id} Base.constructor connect"]);
    expect(await between("/mail/7", "Mailer")).toEqual(["GET /mail/{id} Mailer"]);
    expect(await between("/mail/7", "stop")).toEqual([]);
    expect(await between("dispatch", "stop")).toEqual(["dispatch ACTIONS? ACTIONS.halt? stop?"]);
    expect(await between("each", "connect")).toEqual(["each connect?"]);
  });

  test("are as short as any, in seeded graphs with cycles", async () => {
    const random = seededRandom(7);
    const calls = Array.from({ length: 40 }, () => [0, 1].map(() => Math.floor(random() * 40)));
    const source = calls.map(
      (callees, n) => `export function f${n}() {${callees.map((to) => `\n  f${to}();`).join("")}\n}\n`,
    );
    const { call } = openRepo({ "graph.ts": source.join("") });
    const distances = new Map([[0, 0]]);
    for (const [n, far] of distances) for (const to of calls[n]) if (!distances.has(to)) distances.set(to, far + 1);
    for (let to = 1; to < 40; to++) {
      const { paths } = await call("graft_trace", { from: "f0", to: `f${to}`, all: true });
      const found = paths.map(({ steps }) => steps.map(({ name }) => Number(name.slice(1))));
      expect(found[0] && found[0].length - 1).toBe(distances.get(to));
      for (const path of found) expect(path.slice(1).every((n, at) => calls[path[at]].includes(n))).toBe(true);
    }
  });
});

describe("with no path", () => {
  test("says where the walk ended, and what would give one", async () => {
    const { call } = openRepo(SHOP);
    const text = async (from, to, depth?) => (await call("graft_trace", { from, to, depth })).text;
    expect(await text("Checkout.run", "flush")).toContain("shop/checkout.py:9 Checkout.run  calls by a computed name");
    expect(await text("price", "flush")).toMatch(
      /ended at:\n shop\/checkout.py:13 Cart.grand_total\nflush is used at db\/store.py:6$/,
    );
    expect(await text("flush", "buy")).toContain("buy reaches flush");
    expect(await text("buy", "flush", 2)).toMatch(/at the depth limit\nthere is a path of 4 calls; raise depth$/);
  });

  test("says so where a library may call the goal", async () => {
    const jobs = '@hub.on("saved")\ndef notify(): pass\ndef spare(): pass\ndef save():\n    hub.emit("saved")\n';
    const { call } = openRepo({ "jobs.py": jobs });
    const notes = async (to) => (await call("graft_trace", { from: "save", to })).notes.slice(1);
    expect(await notes("notify")).toEqual([
      "notify is decorated, so a path may run through code that the index cannot see",
    ]);
    expect(await notes("spare")).toEqual([]);
  });

  test("names what is nearest to an unknown end", async () => {
    const { call } = openRepo(SHOP);
    await expect(call("graft_trace", { from: "GET /api/orders" })).rejects.toThrow("Nearest: POST /api/orders");
    await expect(call("graft_trace", { from: "buy", to: "flsh" })).rejects.toThrow("Nearest: flush");
  });
});

test("with no `to`, gives the calls below as a tree", async () => {
  const { call } = openRepo(SHOP);
  expect((await call("graft_trace", { from: "create_order" })).text).toBe(`api/orders.py:5 create_order
 6 Checkout.place shop/checkout.py:5
  6 price :10
   11 Cart.grand_total :13  (possible: by name)
  7 Store.insert db/store.py:2
  7 Disk.insert db/store.py:4  (possible: through Store)
   6 flush :9
  7 Memory.insert db/store.py:8  (possible: through Store)`);
  expect((await call("graft_trace", { from: "create_order", depth: 1 })).text).toMatch(/checkout.py:5 \+4$/);
});

test("bodies are cut to the lines around their calls, within the budget", async () => {
  const filler = (name) => Array.from({ length: 80 }, (_, n) => `  console.log("${name}", ${n});\n`).join("");
  const { call } = openRepo({
    "a.ts": `export function first() {\n${filler("up")}  second(); // the call\n${filler("down")}}\nfunction second() {\n  return 42;\n}\n`,
  });
  const { text } = await call("graft_trace", { from: "first", to: "second", detail: "code", budget: 300 });
  expect(realTokens(text)).toBeLessThanOrEqual(300);
  expect(text).toMatch(/"up", 79\);\n82\t {2}second\(\); \/\/ the call\n.*return 42;.*of 166 lines of source/s);
});

test.each([
  "How does POST /api/orders reach flush?",
  "trace the path from `create_order` to flush()",
  "how is flush called from create_order",
  "how does creating an order end up in a flush",
])("a task map shows the path for: %s", async (query) => {
  const { text, files } = await openRepo(SHOP).call("graft_map", { query });
  expect(text).toMatch(/^call path.*\napi\/orders.py:5 create_order\n.*Disk.insert.*db\/store.py:9 flush\n/s);
  expect(files.slice(0, 3).map(({ path }) => path)).toEqual(["api/orders.py", "shop/checkout.py", "db/store.py"]);
});

test("a path goes through a template that is rendered, and not on through its links", async () => {
  const { call } = openRepo({
    "requirements.txt": "flask\n",
    "app.py": `from flask import Flask, render_template
app = Flask(__name__)
@app.get("/")
def home():
    return render_template("home.html")
@app.get("/bye")
def bye():
    wave()
def wave(): pass
`,
    "templates/home.html": '{% include "menu.html" %}\n',
    "templates/menu.html": "<a href=\"{{ url_for('bye') }}\">Bye</a>\n",
  });
  expect(chains(await call("graft_trace", { from: "/", to: "/bye" }))).toEqual([
    "home templates/home.html templates/menu.html bye",
  ]);
  expect(chains(await call("graft_trace", { from: "/", to: "wave" }))).toEqual([]);
});

test.each([
  [
    "C, through a header",
    {
      "a.h": "void mid(void);\n",
      "a.c": '#include "a.h"\nstatic void end(void) {}\nvoid mid(void) { end(); }\n',
      "b.c": '#include "a.h"\nvoid start(void) { mid(); }\n',
    },
    "start mid end",
  ],
  [
    "Go, through an interface",
    {
      "go.mod": "module m\n",
      "a.go":
        "package m\ntype S interface{ Mid() }\ntype D struct{}\nfunc (D) Mid() { end() }\nfunc end() {}\nfunc start(s S) { s.Mid() }\n",
    },
    "start D.Mid? end",
  ],
  [
    "Java, through an interface",
    {
      "A.java":
        "interface S { void mid(); }\nclass D implements S { public void mid() { end(); } void end() {} }\nclass A { void start(S s) { s.mid(); } }\n",
    },
    "A.start D.mid? D.end",
  ],
  [
    "Rust, through a trait",
    {
      "lib.rs":
        "trait S { fn mid(&self); }\nstruct D;\nimpl S for D { fn mid(&self) { end() } }\nfn end() {}\nfn start(s: &dyn S) { s.mid() }\n",
    },
    "start D.mid? end",
  ],
])("a path in %s", async (_, files, expected) => {
  expect(chains(await openRepo(files).call("graft_trace", { from: "start", to: "end" }))[0]).toBe(expected);
});
