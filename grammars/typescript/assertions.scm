; `<T>value`, which TSX does not have.
(type_assertion) @assertion
