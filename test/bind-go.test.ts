import { test } from "vitest";
import { checkBindings } from "./support/bindings.js";

test("packages bind through go.mod, go.work and replace", () =>
  checkBindings(`
//- go.work
go 1.21
use ( ./app )
replace example.test/old => ./fork
//- app/go.mod
module example.test/app/v2
require (
  example.test/old v1.0.0
  example.test/other v1.0.0
)
//- fork/go.mod
module example.test/fork
//- fork/fork.go
package old
func Legacy() {}
//- app/pricing/price.go
package fares
func Price() int { return hidden() }
//                        ^ app/pricing/hidden.go#hidden
//- app/pricing/hidden.go
package fares
func hidden() int { return 1 }
const Version = 1
//- app/pricing/export_test.go
package fares
var Hidden = hidden
//- app/pricing/price_test.go
package fares_test
import "example.test/app/v2/pricing"
func check() { fares.Hidden(); hidden() }
//                   ^ app/pricing/export_test.go#Hidden
//                             ^ !app/pricing/hidden.go#hidden
//- app/main.go
package main
import (
  "example.test/app/v2/pricing"
  "example.test/old"
  other "example.test/other/pricing"
)
func main() { fares.Price(); old.Legacy(); other.Price() }
//                  ^ app/pricing/price.go#Price
//                               ^ fork/fork.go#Legacy
//                                               ^ !app/pricing/price.go#Price
`));

test("members bind through receivers, embedding, containers and generics", () =>
  checkBindings(`
//- go.mod
module shop
//- types.go
package shop
type Saver interface{ Save() }
type Item struct{ Name string }
type Order struct{ *Item }
type Orders []Order
type Shelf[T any] struct{ top T }
const Name = "a"
func Load() (*Order, error) { return nil, nil }
//- methods.go
package shop
func (i *Item) Save() {}
func (s Shelf[U]) Top() U { return s.top }
//- use.go
package shop
func use(all map[string]Orders, shelf Shelf[Order], saver Saver, value any) {
  order, _ := Load()
  order.Save(); shelf.Top().Save(); saver.Save()
//      ^ methods.go#Save
//                          ^ methods.go#Save
//                                        ^ ?methods.go#Save
  for _, each := range all["a"] { each.Save() }
//                                     ^ methods.go#Save
  switch found := value.(type) {
  case *Item:
    found.Save()
//        ^ methods.go#Save
  }
  _ = []Item{{Name: "b"}}
//            ^ types.go#Item.Name
//            ^ !types.go#Name@7
  _ = map[string]int{Name: 1}
//                   ^ types.go#Name@7
}
`));

test("a built-in function is no use of another package's function of its name", () =>
  checkBindings(`
//- go.mod
module example.com/m
//- tool/main.go
package main
func min(a, b int) int { return a }
func main() { min(1, 2) }
//            ^ min
//- size/size.go
package size
type Size int
func (s Size) Half() Size { return s }
func Least(a, b Size) { min(a, b).Half() }
//                      ^ !tool/main.go#min
//                                ^ Half
`));
