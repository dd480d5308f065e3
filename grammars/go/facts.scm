; A root capture names its handler in src/languages/go.

(package_clause (package_identifier) @name) @package
(import_spec) @import

; Declarations
[(function_declaration) (method_declaration)] @function.declaration
[(func_literal) (function_type)] @function
[(type_spec) (type_alias)] @type.declaration
[(var_spec) (const_spec)] @variable
(short_var_declaration) @variable.short
(range_clause) @range
(receive_statement) @receive
(type_switch_statement) @type.switch

; Statements
[
  (block) (if_statement) (for_statement) (expression_switch_statement)
  (expression_case) (default_case) (communication_case)
] @scope
(assignment_statement) @assignment
[(inc_statement) (dec_statement)] @update

; Expressions
(identifier) @name
(selector_expression) @selector
((call_expression function: (identifier) @callee) @call.builtin (#any-of? @callee "make" "new" "append"))
(call_expression) @call
(composite_literal) @composite
(literal_value) @literal
(index_expression) @index
(unary_expression) @unary
(type_assertion_expression) @assertion
(type_conversion_expression) @conversion
[(parenthesized_expression) (literal_element) (slice_expression) (variadic_argument) (binary_expression)] @inner
[
  (interpreted_string_literal) (raw_string_literal) (int_literal) (float_literal) (rune_literal) (true) (false)
] @outside
(nil) @nothing

; Types
[(type_identifier) (qualified_type) (generic_type)] @type.named
[(pointer_type) (parenthesized_type) (negated_type) (type_instantiation_expression)] @inner
[(type_elem) (type_constraint)] @type.union
[(slice_type) (array_type) (implicit_length_array_type) (map_type) (channel_type)] @type.container
[(struct_type) (interface_type)] @type.anonymous

(ERROR) @error
