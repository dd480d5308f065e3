; A root capture names its handler in src/languages/rust.

; Modules
(mod_item) @module
(use_declaration) @use
(extern_crate_declaration) @crate
[(attribute_item) (inner_attribute_item) (visibility_modifier) (label) (lifetime)] @skip

; Declarations
[(function_item) (function_signature_item)] @function
[(struct_item) (union_item) (enum_item) (trait_item)] @type.declaration
(impl_item) @impl
[(type_item) (associated_type)] @alias
[(const_item) (static_item)] @constant
(macro_definition) @macro.definition

; Statements
(block) @block
(let_declaration) @let
(let_condition) @let.condition
[(if_expression) (while_expression)] @if
(match_expression) @match
(for_expression) @for
(return_expression) @return
[(break_expression) (continue_expression)] @jump

; Expressions
[(identifier) (scoped_identifier) (field_expression) (generic_function)] @name
(self) @self
(call_expression) @call
(macro_invocation) @macro
(struct_expression) @struct
(closure_expression) @closure
(try_expression) @try
(index_expression) @index
(tuple_expression) @tuple
(array_expression) @array
(type_cast_expression) @cast
[(assignment_expression) (compound_assignment_expr)] @assignment
(reference_expression value: (_) @value) @value
(reference_type type: (_) @value) @value
(pointer_type type: (_) @value) @value
(type_binding type: (_) @value) @value
(dynamic_type trait: (_) @value) @value
(abstract_type trait: (_) @value) @value
(higher_ranked_trait_bound type: (_) @value) @value
[
  (parenthesized_expression) (unary_expression) (await_expression) (unsafe_block) (async_block) (else_clause)
  (expression_statement) (bracketed_type) (qualified_type)
] @inner
[(string_literal) (raw_string_literal)] @string
[(integer_literal) (float_literal) (boolean_literal) (char_literal) (primitive_type)] @outside
[(unit_expression) (unit_type) (never_type)] @nothing

; Types
[(type_identifier) (scoped_type_identifier) (generic_type) (generic_type_with_turbofish)] @type.named
(array_type) @type.array
(tuple_type) @tuple
(function_type) @type.function
[(bounded_type) (trait_bounds)] @type.bounds

(ERROR) @error
