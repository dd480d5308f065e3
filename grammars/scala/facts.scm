; The captures are listed in docs/languages.md.

(package_clause name: (_) @name) @package
(import_declaration) @import

(class_definition) @define.class
[(object_definition) (package_object)] @define.module
(trait_definition) @define.trait
(enum_definition) @define.enum
[(simple_enum_case) (full_enum_case)] @define.variant
(type_definition) @define.type
[(function_definition) (function_declaration)] @define.function
[
  (val_definition pattern: (identifier) @name value: (_) @body) (var_definition pattern: (identifier) @name value: (_) @body)
  (val_declaration) (var_declaration) (given_definition)
] @define.variable
(class_parameter) @define.field
(extends_clause) @bases

[(block) (indented_block) (lambda_expression parameters: (identifier)? @local) (case_block)] @lambda
(case_clause pattern: (identifier)? @local) @block
(for_expression) @block
[
  (parameter name: (_) @local) (binding name: (_) @local) (enumerator . (identifier) @local)
  (typed_pattern pattern: (_) @local) (capture_pattern name: (_) @local)
] @mark
[(tuple_pattern) (case_class_pattern)] @locals
(type_parameters name: (_) @name) @type.parameter

(call_expression function: (_) @call) @mark
(instance_expression . (_) @new) @mark
(infix_expression operator: [(_) @member] @call) @mark
[(field_expression field: (_) @member) (stable_type_identifier (type_identifier) @member)] @mark
(identifier) @name
(type_identifier) @name.type
