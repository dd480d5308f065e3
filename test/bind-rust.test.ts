import { expect, test } from "vitest";
import { callGraftTool } from "../src/index.js";
import { checkBindings, openFixture } from "./support/bindings.js";

test("paths follow the module tree, use trees and workspace crates", () =>
  checkBindings(`
//- Cargo.toml
[workspace]
members = ["mill", "shop"]
[workspace.dependencies]
flour-mill = { path = "mill" }
//- mill/Cargo.toml
[package]
name = "flour-mill"
//- mill/src/lib.rs
#[macro_use] mod macros;
#[path = "extras/trial.rs"] mod trial;
pub mod stones;
pub use stones::{self as rocks, coarse::*};
//- mill/src/macros.rs
macro_rules! twice { ($e:expr) => { $e; $e } }
//- mill/src/stones.rs
pub mod coarse;
//- mill/src/stones/coarse.rs
pub fn grind() {}
fn secret() {}
#[cfg(test)]
mod tests {
  use super::*;
  fn check() { secret(); }
//             ^ secret
}
//- mill/src/extras/trial.rs
fn sample() { twice!(super::rocks::coarse::grind()); }
//            ^ mill/src/macros.rs#twice
//                                         ^ mill/src/stones/coarse.rs#grind
//- shop/Cargo.toml
[package]
name = "shop"
[dependencies]
flour-mill.workspace = true
//- shop/src/main.rs
use flour_mill::{grind as crush};
fn main() { crush(); let crush = || {}; crush(); }
//          ^ mill/src/stones/coarse.rs#grind
//                                      ^ !mill/src/stones/coarse.rs#grind
`));

test("methods bind through impls, traits, pointers, patterns and macros", () =>
  checkBindings(`
//- src/lib.rs
mod more;
pub struct Item { pub len: usize }
pub trait Save { fn save(&self); fn twice(&self) {} }
pub enum Slot { Full(Item), Empty }
impl Item {
  pub fn new() -> Result<Self, ()> { todo!() }
  pub fn len(&self) -> usize { self.len }
//                                  ^ len@2
//                                  ^ !len@7
}
fn run<S: Save>(saver: S, items: Vec<Box<Item>>, slot: Slot) -> Result<(), ()> {
  Item::new()?.save(); saver.save(); items.len();
//             ^ src/more.rs#save
//                           ^ save
//                           ^ ?src/more.rs#save
//                                         ^ !len@7
  items.iter().for_each(|item| item.twice());
//                                  ^ twice
  if let Slot::Full(item) = slot { assert_eq!(item.len(), 1); log!(item.len()); }
//                                                 ^ len@7
//                                                                      ^ len@7
}
//- src/more.rs
impl crate::Save for crate::Item { fn save(&self) {} }
`));

test("items inside macros are definitions", () =>
  checkBindings(`
//- src/lib.rs
macro_rules! cfg_net { ($($item:item)*) => { $(#[cfg(net)] $item)* } }
  cfg_net! {
//^ cfg_net
    mod wire;
    pub use wire::Socket;
}
cfg_if::cfg_if! {
    if #[cfg(unix)] { fn fork() {} } else if #[cfg(windows)] { fn spawn() {} } else { fn give_up() {} }
}
lazy_static! {
    static ref SHARED: Socket = todo!();
}
thread_local!(static OWN: Socket = todo!());
bitflags! {
    pub struct Mode: u8 { const READ = 1; const WRITE = 1 << 1; }
}
fn run() {
  spawn(); give_up(); SHARED.send(Mode::WRITE);
//^ spawn
//         ^ give_up
//                    ^ SHARED
//                           ^ src/wire.rs#send
//                                      ^ WRITE
  OWN.with(|socket| socket.send());
//^ OWN
//                         ^ src/wire.rs#send
}
//- src/wire.rs
pub struct Socket;
impl Socket {
  cfg_net! { pub fn send(&self) {} }
}
grammar! {
  pub rule sum = a:@ "+" b:(@) => { a + b }
}
fn after(socket: Socket) { socket.send(); }
//                                ^ send
`));

test("types pass through macros like `?`, pointers and struct literals among tokens", () =>
  checkBindings(`
//- Cargo.toml
[package]
name = "depot"
//- src/lib.rs
macro_rules! tri { ($e:expr) => { match $e { Ok(value) => value, Err(error) => return Err(error) } } }
pub struct Crate { pub weight: u8 }
impl Crate { pub fn open(&self) {} }
pub trait Source { type Load; }
fn fetch() -> Result<Crate, ()> { todo!() }
fn item() {}
fn run(pointer: std::ptr::NonNull<Crate>, pinned: std::pin::Pin<&mut Crate>, source: impl Source<Load = u8>) {
//                                                                                               ^ Load
  tri!(fetch()).open(); other!(fetch()).open();
//              ^ open
//                                      ^ ?open
  pointer.as_ref().open(); pinned.get_mut().open();
//                 ^ open
//                                          ^ open
  log!(Crate { weight: 1 }, all(|item| item > 0));
//             ^ weight
//                                     ^ !item
}
//- tests/names.rs
use ::depot::Crate;
//           ^ src/lib.rs#Crate@2
use std::sync::atomic::Ordering::*;
mod depot {}
pub struct Acquire { permits: u8 }
fn load() { get(Acquire); }
//              ^ !Acquire
`));

test("a name means the item of every build, and outside pointers leave a use possible", () =>
  checkBindings(`
//- Cargo.toml
[package]
name = "clock"
[dependencies]
web = "1"
//- src/lib.rs
#[cfg(unix)] pub fn now() {}
#[cfg(windows)] pub fn now() {}
pub struct Clock;
pub trait Tick { type Unit; fn tick(&self, unit: Self::Unit); fn stop(&self); }
impl Tick for Clock { type Unit = Clock; fn tick(&self, unit: Clock) {} fn stop(&self) {} }
impl Clock { pub fn stop(&self) {} }
fn run(clock: Clock, shared: web::Data<Clock>, request: web::Request, any: impl Tick) {
  now(); clock.stop();
//^ now@1
//^ now@2
//             ^ stop@6
//             ^ !stop@5
  shared.stop(); request.stop();
//       ^ ?stop@6
//                       ^ !stop@6
  any.tick(unit);
//    ^ tick@4
//    ^ ?tick@5
}
`));

test("outside paths and standard macros are no uses, but a name handed to a macro may be", () =>
  checkBindings(`
//- Cargo.toml
[package]
name = "pen"
[dependencies]
itoa = "1"
//- src/lib.rs
pub struct Pen;
impl Pen { pub fn new() {} pub fn write(&self) {} }
fn run(out: String) {
  itoa::small::Buffer::new(); write!(out, "a"); forward!(write);
//                     ^ !new
//                            ^ !write
//                                                       ^ ?write
}
`));

test("a patched dependency and its exported macros are the workspace's", () =>
  checkBindings(`
//- Cargo.toml
[workspace]
[patch.crates-io]
engine = { path = "engine" }
//- engine/Cargo.toml
[package]
name = "engine"
//- engine/src/lib.rs
mod macros;
pub fn start() {}
//- engine/src/macros.rs
#[macro_export]
macro_rules! race { () => {} }
//- engine/tests/old.rs
#[macro_use] extern crate engine;
fn check() { race!(); }
//           ^ engine/src/macros.rs#race
//- car/Cargo.toml
[package]
name = "car"
[dependencies]
engine = "1"
//- car/src/lib.rs
use engine::race as run;
fn drive() { engine::start(); engine::race!(); run!(); }
//                   ^ engine/src/lib.rs#start
//                                    ^ engine/src/macros.rs#race
//                                             ^ engine/src/macros.rs#race
`));

test("attributes refer to macros, values and serde's quoted paths, but not by their keys", () =>
  checkBindings(`
//- derive/Cargo.toml
[package]
name = "tags"
//- derive/src/lib.rs
#[proc_macro_derive(Label, attributes(label))]
pub fn derive_label() {}
#[proc_macro_attribute]
pub fn traced() {}
//- Cargo.toml
[package]
name = "app"
[dependencies]
tags = { path = "derive" }
thiserror = "1"
//- src/size.rs
pub struct Size;
impl Size { pub fn parse() {} }
pub fn serialize() {}
//- src/lib.rs
mod size;
use size::Size;
use tags::{Label, traced};
use thiserror::Error;
fn long() {}
fn port() {}
#[derive(Debug, Error)]
//              ^ !Error
enum Error {}
#[derive(Clone, Label)]
//              ^ derive/src/lib.rs#derive_label
struct Options {
  #[arg(long, value_parser = Size::parse, help = "port")]
//      ^ !long
//                                 ^ src/size.rs#Size.parse
//                                                ^ !port
  size: u8,
  #[cfg_attr(long, serde(default = "port", with = "crate::size"))]
//           ^ !long
//                                  ^ port
//                                                        ^ src/size.rs#serialize
  other: u8,
}
struct Wrapped(#[serde(deserialize_with = "Size::parse")] pub u8);
//                                               ^ src/size.rs#Size.parse
#[traced]
//^ derive/src/lib.rs#traced
fn run() {}
`));

const OUTSIDE_TYPES = `
//- Cargo.toml
[package]
name = "app"
[dependencies]
regex = "1"
anyhow = "1"
libc = "1"
//- src/lib.rs
use anyhow::anyhow;
use libc::*;
use regex::Regex;
use inner::Own;
mod inner { pub struct Own; impl Own { pub fn new() {} } }
fn run() { once(|| Regex::new("a")); }
//                        ^ !Own.new
mod near { use super::*; fn run() { Regex::new("a"); } }
//                                         ^ !Own.new
mod far { use super::Regex; fn run() { Regex::new("a"); } }
//                                            ^ !Own.new
`;

test("an imported outside type's function is none of the repo's", () => checkBindings(OUTSIDE_TYPES));

test("used crates are external packages, and an inline module is not unresolved", async () => {
  const context = await callGraftTool(openFixture(OUTSIDE_TYPES), "graft_context", { path: "src/lib.rs" });
  const text = JSON.stringify(context);
  for (const name of ["anyhow", "libc", "regex"]) expect(text).toContain(`"${name}::`);
  expect(text).not.toContain("inner::Own");
});
