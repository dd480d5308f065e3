import { test } from "vitest";
import { checkBindings } from "./support/bindings.js";

test("names bind through packages, aliases and stars, within their scopes", () =>
  checkBindings(`
//- radio/__init__.py
from .tuner import scan_band as scan
from .volume import *
//- radio/tuner.py
def scan_band(): ...
//- radio/volume.py
__all__ = ["louder"]
def louder(): ...
def round(): ...
//- listen.py
import radio.tuner
from radio import *
radio.scan(); radio.tuner.scan_band(); louder(); round()
#     ^ radio/tuner.py#scan_band
#                         ^ radio/tuner.py#scan_band
#                                      ^ radio/volume.py#louder
#                                                ^ !radio/volume.py#round
class Box:
    louder = 1
    def use(self, round):
        return louder(), [louder for louder in round]
#              ^ radio/volume.py#louder
#                         ^ !radio/volume.py#louder
`));

const SHOP = `
//- shop.py
from contextlib import contextmanager
from typing import Generic, Iterator, Optional, TypeVar
T = TypeVar("T")
class Item:
    def save(self): ...
    def get(self): ...
    @classmethod
    def make(cls):
        return cls()
class Order(Item):
    def __init__(self, parent: "Optional[Item]"):
        self.parent = parent
    def ship(self): ...
    @property
    def twin(self):
        return self
class Shelf(Generic[T]):
    def top(self) -> T: ...
@contextmanager
def opened() -> Iterator[Order]:
    yield Order(None)
`;

test("members bind by the receiver's type", () =>
  checkBindings(`${SHOP}
//- use.py
from typing import cast
from shop import Item, Order, Shelf, opened
def use(item: Item, by_name: dict[str, list[Order]], shelf: Shelf[Order], unknown):
    Order.make().twin.ship()
#                ^ shop.py#twin
#                     ^ shop.py#ship
    shelf.top().parent.save()
#               ^ shop.py#parent
#                      ^ shop.py#save
    for name, orders in by_name.items():
        [order.ship() for order in orders]
#              ^ shop.py#ship
    with opened() as order:
        order.ship()
#             ^ shop.py#ship
    if isinstance(item, Order):
        item.ship()
#            ^ shop.py#ship
    cast("Order", unknown).ship()
#                          ^ shop.py#ship
    by_name.get("a"), unknown.get()
#           ^ !shop.py#get
#                             ^ ?shop.py#get
    value = shelf
    value = item
    value.top
#         ^ ?shop.py#top
`));

test("the most derived method of a diamond wins", () =>
  checkBindings(`
//- diamond.py
class Top:
    def run(self): ...
class Left(Top): ...
class Right(Top):
    def run(self):
        super().run()
#               ^ Top.run
class Both(Left, Right): ...
Both().run()
#      ^ Right.run
#      ^ !Top.run
`));

test("a pytest fixture types the parameters that ask for it", () =>
  checkBindings(`${SHOP}
//- tests/conftest.py
import pytest
from shop import Order
@pytest.fixture
def order():
    yield Order(None)
@pytest.fixture(name="spare")
def make_spare(order):
    return order
//- tests/test_shop.py
import pytest
def test_ship(order, spare):
#             ^ tests/conftest.py#order
    order.ship(); spare.ship()
#         ^ shop.py#ship
#                       ^ shop.py#ship
@pytest.mark.parametrize("order", [1])
def test_other(order):
#              ^ !tests/conftest.py#order
    pass
`));

test("a named tuple unpacks into its fields, and a generator answers `send`", () =>
  checkBindings(`
//- text.py
from typing import Generator, NamedTuple
class Style:
    def render(self): ...
class Segment(NamedTuple):
    text: str
    style: Style
def show(segments: list[Segment], styles: Generator[Style, str, None]):
    for text, style in segments:
        style.render(), text.render()
#             ^ render
#                            ^ !render
    styles.send("bold").render()
#                       ^ render
`));
