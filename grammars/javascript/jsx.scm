[(jsx_opening_element) (jsx_self_closing_element)] @jsx
(jsx_expression) @inner
(jsx_closing_element) @jsx.close
