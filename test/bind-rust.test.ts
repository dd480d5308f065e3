import { test } from "vitest";
import { checkBindings } from "./support/bindings.js";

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
