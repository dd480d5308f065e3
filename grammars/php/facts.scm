; The captures are listed in docs/languages.md.

(namespace_definition) @namespace
(namespace_use_clause) @use
(namespace_name) @skip
[(require_expression) (require_once_expression) (include_expression) (include_once_expression)] @include

(class_declaration) @define.class
(interface_declaration) @define.interface
(trait_declaration) @define.trait
(enum_declaration) @define.enum
(enum_case) @define.variant
(function_definition) @define.function
(method_declaration) @define.method
(property_element name: (variable_name (name) @name) default_value: (_)? @body) @define.field
(property_promotion_parameter) @promoted
(const_element . (name) @name (_) @body) @define.constant
[(base_clause) (class_interface_clause) (use_declaration)] @bases
[(anonymous_function) (arrow_function)] @lambda

[(member_call_expression name: [(name) @member] @call) (nullsafe_member_call_expression name: [(name) @member] @call)] @mark
(scoped_call_expression name: [(name) @member] @call) @mark
[(member_access_expression name: (name) @member) (nullsafe_member_access_expression name: (name) @member)] @mark
(scoped_property_access_expression name: (variable_name (name) @name)) @property
(class_constant_access_expression . (_) @named (name)? @member) @mark
(binary_expression "instanceof" right: (name) @named) @mark
(function_call_expression function: (_) @call) @mark
(object_creation_expression [(name) (qualified_name)] @new) @mark
(argument name: (_) @skip) @mark
((qualified_name) @absolute (#match? @absolute "^\\\\"))
(qualified_name (name) @member) @mark
(variable_name) @skip
((name) @skip (#any-of? @skip "self" "static" "parent" "class"))
(name) @name
