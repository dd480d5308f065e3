; The captures are listed in docs/languages.md.

(package_header (identifier) @name) @package
(import_header) @import

(class_declaration "interface" (type_identifier) @name (class_body)? @body) @define.interface
(class_declaration (type_identifier) @name (enum_class_body) @body) @define.enum
[
  (class_declaration (type_identifier) @name (class_body)? @body)
  (object_declaration (type_identifier) @name (class_body)? @body)
] @define.class
(type_alias (type_identifier) @name) @define.type
(enum_entry (simple_identifier) @name (class_body)? @body) @define.variant
(function_declaration
  [(user_type) (nullable_type)] @owner (simple_identifier) @name (function_body)? @body) @define.function
(function_declaration (simple_identifier) @name (function_body)? @body) @define.function
(secondary_constructor "constructor" @name "{"? @body) @define.constructor
(class_parameter (binding_pattern_kind) (simple_identifier) @name) @define.field
(property_declaration
  (user_type)? @owner (variable_declaration (simple_identifier) @name) (_)? @body) @define.variable
(delegation_specifier . (_) @extends) @mark

[(lambda_literal) (anonymous_function) (anonymous_initializer) (getter) (setter)] @lambda
[(control_structure_body) (for_statement) (when_expression)] @block
(catch_block (simple_identifier) @local) @block
[
  (parameter . (simple_identifier) @local) (class_parameter (simple_identifier) @local)
  (variable_declaration (simple_identifier) @local) (parameter_with_optional_type (simple_identifier) @local)
  (value_argument . (simple_identifier) @skip "=")
] @mark
(type_parameter (type_identifier) @name) @type.parameter

(call_expression . (_) @call) @mark
(infix_expression . (_) . [(simple_identifier) @member] @call) @mark
(assignment . (_) @write) @mark
[(navigation_suffix (simple_identifier) @member) (user_type (type_identifier) (type_identifier) @member)] @mark
((simple_identifier) @skip (#eq? @skip "it"))
[(simple_identifier) (interpolated_identifier)] @name
(type_identifier) @name.type
