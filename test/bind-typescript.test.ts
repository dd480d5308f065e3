import { expect, test } from "vitest";
import { callGraftTool } from "../src/index.js";
import { checkBindings, openFixture } from "./support/bindings.js";

test("names bind through barrels, renames and namespaces, and a local hides them", () =>
  checkBindings(`
//- lib/knead.ts
export function knead() {}
export default function bake() {}
//- lib/index.ts
export { knead as prepare, default as heat } from "./knead.js";
export * as dough from "./knead";
//- app.ts
import { prepare as mix, heat, dough } from "./lib";
import { knead } from "outside";
   mix(); heat(); dough.knead();
// ^ lib/knead.ts#knead
//        ^ lib/knead.ts#bake
//                      ^ lib/knead.ts#knead
   knead();
// ^ !lib/knead.ts#knead
function shadowed(mix: () => void) {
     mix();
//   ^ !lib/knead.ts#knead
  const later = () => heat();
//                    ^ !lib/knead.ts#bake
  const heat = () => {};
}
const [, { knead: late }] = await Promise.all([import("./lib"), import("./lib/knead")]);
//         ^ lib/knead.ts#knead
const lazy = async () => (await import("./lib/knead")).knead();
//                                                     ^ lib/knead.ts#knead
type Kneader = typeof import("./lib/knead").knead;
//                                          ^ lib/knead.ts#knead
`));

test("CommonJS exports, prototypes and attached methods bind", () =>
  checkBindings(`
//- app.js
var app = (module.exports = {});
app.listen = function () { this.handle(); };
//                              ^ handle
app.handle = function () {};
//- route.js
function Route() {}
Route.prototype.dispatch = function () {};
module.exports = Route;
module.exports.make = () => new Route();
//- bins.js
module.exports = { pick() {}, limit: 3 };
//- main.js
const Route = require("./route");
const { pick: choose } = require("./bins");
new Route().dispatch(); choose(); Route.make().dispatch();
//  ^ route.js#Route
//          ^ route.js#dispatch
//                      ^ bins.js#pick
//                                      ^ route.js#make
//                                             ^ route.js#dispatch
`));

const STORE = `
//- store.ts
export class Item { save() {} set(value: number): this { return this; } }
export class Order extends Item { ship() {} override save() { super.save(); } }
export class Shelf<T> {
  constructor(public first: T) {}
  each(visit: (item: T) => void) {}
  static of<U>(item: U) { return new Shelf(item); }
}
export async function load(): Promise<Order | undefined> { return undefined; }
export const isOrder = (item: Item): item is Order => true;
`;

test("members bind by the receiver's type", () =>
  checkBindings(`${STORE}
//- use.ts
import { Item, Order, Shelf, load, isOrder } from "./store";
async function use(item: Item, all: Map<string, Order[]>, { one }: { one?: Order }) {
  new Order().set(1).ship();
//            ^ store.ts#set
//                   ^ store.ts#ship
  (await load())?.ship(); one!.ship();
//                ^ store.ts#ship
//                             ^ store.ts#ship
  for (const [, orders] of all) orders[0].ship();
//                                        ^ store.ts#ship
  all.get("a")!.filter(Boolean).map((order) => order.ship());
//                                                   ^ store.ts#ship
  Shelf.of(new Order()).each((order) => order.ship());
//                                            ^ store.ts#ship
  Shelf.of(one).first.ship();
//              ^ store.ts#first
  if (item instanceof Order) item.ship();
//                                ^ store.ts#ship
  if (!isOrder(item)) return;
  item.ship();
//     ^ store.ts#ship
}
const visit: (order: Order) => void = (order) => order.ship();
//                                                     ^ store.ts#ship
let late;
function later() { late.ship(); }
//                      ^ store.ts#ship
late = new Order();
`));

test("a built-in member is no use, and an untyped or inherited one is only possible", () =>
  checkBindings(`${STORE}
//- use.ts
import { Item, Order } from "./store";
function use(cache: Map<string, number>, anything: any, item: Item) {
  cache.set("a", 1); anything.set(1); item.save();
//      ^ !store.ts#set
//                            ^ ?store.ts#set
//                                         ^ store.ts#Item.save
//                                         ^ ?store.ts#Order.save
}
`));

test("mixins, object literals, props and declared globals bind", () =>
  checkBindings(`
//- parts.tsx
export class Base { boot() {} }
export const Timed = <T extends new () => object>(Parent: T) => class extends Parent { tick() {} };
export const lockers = { open() { this.close(); }, close: () => {} };
//                                     ^ close
export type Props = { onPick(base: Base): void };
export const Picker = (props: Props) => <b />;
export function helper() {}
export const kit = { helper };
declare global { interface Window { app: Base } }
//- use.tsx
import { Base, Timed, lockers, Picker, kit } from "./parts";
class Clock extends Timed(Base) {}
new Clock().tick(); new Clock().boot(); lockers.open(); window.app.boot();
//          ^ parts.tsx#tick
//                              ^ parts.tsx#boot
//                                              ^ parts.tsx#open
//                                                                 ^ parts.tsx#boot
const view = <Picker onPick={(base) => base.boot()} />;
//            ^ parts.tsx#Picker
//                   ^ parts.tsx#onPick
//                                          ^ parts.tsx#boot
kit.helper();
//  ^ ?parts.tsx#helper
`));

test("cycles of types, bases and re-exports end", () =>
  checkBindings(`
//- a.ts
export * from "./b";
import { B } from "./b";
export class A extends B { run() { return again(); } }
export type Loop = Loop[] | A;
function again() { return Math.random() ? again() : new A(); }
//- b.ts
export * from "./a";
import { A, Loop, missing } from "./a";
export class B extends A {}
declare const loop: Loop;
new B().run().run(); loop.run(); missing.run();
//      ^ a.ts#run
//            ^ a.ts#run
//                        ^ a.ts#run
//                                       ^ ?a.ts#run
`));

test("a tag tells the types of a union apart", () =>
  checkBindings(`
//- shapes.ts
enum Kind { Round, Flat }
interface Circle { kind: Kind.Round; tag: "circle"; area(): number }
interface Square { kind: Kind.Flat; tag: "square"; area(): number }
function measure(shape: Circle | Square) {
  switch (shape.kind) { case Kind.Flat: shape.area(); }
//                                            ^ Square.area
//                                            ^ !Circle.area
  if (shape.tag !== "circle") return shape.area();
//                                         ^ !Circle.area
  shape.area();
//      ^ Circle.area
//      ^ !Square.area
}
`));

test("an undeclared name may be another script's, but never a member or a module's", () =>
  checkBindings(`
//- old.js
function greet() {}
//- lib.js
export function fetch() {}
export class Client { open() {} }
//- page.js
   greet(); fetch(); open();
// ^ ?old.js#greet
//          ^ !lib.js#fetch
//                   ^ !lib.js#open
`));

test("a change to a script reaches the scripts that use its names", async () => {
  const graft = openFixture("//- old.js\nfunction greet() {}\n//- page.js\ngreet();\n//- other.js\nwave();\n");
  const { affected } = await callGraftTool(graft, "graft_impact", { path: "old.js" });
  expect(affected.map(({ path }) => path)).toEqual(["page.js"]);
});

test("a member of an imported module that has lost its type is a possible use", () =>
  checkBindings(`
//- lib.ts
export function trace() {}
//- use.ts
const loaded: any = lazily(() => import("./lib"));
loaded.trace();
//     ^ ?lib.ts#trace
//- other.ts
export const run = (logger: any) => logger.trace();
//                                         ^ !lib.ts#trace
`));
