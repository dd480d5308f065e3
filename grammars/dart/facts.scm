; The captures are listed in docs/languages.md.

(part_of_directive) @skip
(uri) @import

[(class_definition) (extension_type_declaration) (extension_declaration)] @define.class
(mixin_declaration (identifier) @name (class_body) @body) @define.trait
(enum_declaration) @define.enum
(enum_constant) @define.variant
(type_alias "typedef" (type_identifier) @name) @define.type
(function_signature [(type_identifier) (void_type)]? @type . name: (_) @name) @define.function
(function_signature) @define.function
[(getter_signature) (setter_signature)] @define.property
(operator_signature "operator" @name) @define.method
[
  (constructor_signature (identifier) @skip (identifier) @name) (constructor_signature)
  (constant_constructor_signature (identifier) @skip (identifier) @name) (constant_constructor_signature (identifier) @name)
  (factory_constructor_signature (identifier) @skip (identifier) @name) (factory_constructor_signature (identifier) @name)
  (redirecting_factory_constructor_signature (identifier) @name)
] @define.constructor
(static_final_declaration . (identifier) @name (_)? @body) @define.constant
[(initialized_identifier . (identifier) @name (_)? @body) (initialized_variable_definition)] @define.variable
[(superclass) (interfaces) (mixins)] @bases

[(function_body) (function_expression)] @lambda
[(block) (for_statement) (try_statement)] @block
[(formal_parameter (identifier) @local) (for_loop_parts name: (_) @local) (variable_pattern (identifier) @local)] @mark
(catch_parameters) @locals
(type_parameter (type_identifier) @name) @type.parameter

(argument_part) @arguments
[(new_expression (type_identifier) @new) (const_object_expression (type_identifier) @new)] @mark
[
  (unconditional_assignable_selector . (identifier) @member) (conditional_assignable_selector . (identifier) @member)
  (cascade_selector (identifier) @member) (label (identifier) @member)
] @mark
[(identifier) (identifier_dollar_escaped)] @name
(type_identifier) @name.type
