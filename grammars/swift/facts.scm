; The captures are listed in docs/languages.md.

(import_declaration (identifier . (_) @name)) @import

(class_declaration "extension" name: (_) @owner) @extension
(class_declaration "struct") @define.struct
(class_declaration "enum") @define.enum
(class_declaration) @define.class
(protocol_declaration) @define.interface
[(typealias_declaration) (associatedtype_declaration)] @define.type
(enum_entry) @cases
[(function_declaration) (protocol_function_declaration) (init_declaration)] @define.function
(deinit_declaration "deinit" @name) @define.method
(subscript_declaration "subscript" @name (computed_property)? @body) @define.method
(property_declaration name: (pattern bound_identifier: (_) @name) (computed_property) @body) @define.property
(protocol_property_declaration name: (pattern bound_identifier: (_) @name)) @define.property
(property_declaration
  name: (pattern bound_identifier: (_) @name) [value: (_) (willset_didset_block)]? @body) @define.variable
(inheritance_specifier . (_) @extends) @mark

(lambda_literal) @lambda
[(for_statement) (switch_entry) (catch_block)] @block
[
  (parameter external_name: (_)? @skip name: (simple_identifier) @local) (lambda_parameter name: (simple_identifier) @local)
  (pattern bound_identifier: (_) @local) (pattern "." (simple_identifier) @member) (pattern . (simple_identifier) @local)
  (if_statement bound_identifier: (_) @shadow) (guard_statement bound_identifier: (_) @shadow)
  (tuple_type_item name: (simple_identifier) @skip) (enum_type_parameters (simple_identifier) @skip)
] @mark
(value_argument_label) @skip
(type_parameter (type_identifier) @name) @type.parameter

(call_expression . (_) @call) @mark
(constructor_expression . (_) @new) @mark
(assignment . (_) @write) @mark
[(navigation_suffix (simple_identifier) @member) (prefix_expression "." (simple_identifier) @member)] @mark
(simple_identifier) @name
(type_identifier) @name.type
