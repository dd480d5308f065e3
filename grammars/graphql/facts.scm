; A root capture names the kind of symbol. Members are looked for in @body.

[
  (object_type_definition (name) @name (fields_definition)? @body)
  (object_type_extension (name) @name (fields_definition)? @body)
  (input_object_type_definition (name) @name (input_fields_definition)? @body)
  (input_object_type_extension (name) @name (input_fields_definition)? @body)
  (union_type_definition (name) @name)
  (union_type_extension (name) @name)
  (scalar_type_definition (name) @name)
  (schema_definition "schema" @name "{" @body)
  (fragment_definition (fragment_name) @name (selection_set) @body)
] @define.type
[
  (interface_type_definition (name) @name (fields_definition)? @body)
  (interface_type_extension (name) @name (fields_definition)? @body)
] @define.interface
[
  (enum_type_definition (name) @name (enum_values_definition)? @body)
  (enum_type_extension (name) @name (enum_values_definition)? @body)
] @define.enum
(enum_value_definition (enum_value) @name) @define.variant
[(field_definition (name) @name) (input_value_definition (name) @name)] @define.field
(directive_definition (name) @name) @define.macro
[
  (operation_definition (name) @name (selection_set) @body)
  (operation_definition (operation_type) @name (selection_set) @body)
] @define.function
