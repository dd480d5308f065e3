; The captures are listed in docs/languages.md.

(using_directive) @using
[(namespace_declaration) (file_scoped_namespace_declaration)] @namespace

[(class_declaration) (record_declaration)] @define.class
(struct_declaration) @define.struct
(interface_declaration) @define.interface
(enum_declaration) @define.enum
(enum_member_declaration) @define.variant
(delegate_declaration type: (_) @type) @define.type
[
  (method_declaration returns: (_) @type) (local_function_statement type: (_) @type) (constructor_declaration)
  (operator_declaration type: (_) @type "operator" @name) (conversion_operator_declaration "operator" @name)
] @define.function
[
  (property_declaration type: (_) @type [(accessor_list) (arrow_expression_clause)] @body)
  (indexer_declaration type: (_) @type "this" @name [(accessor_list) (arrow_expression_clause)] @body)
  (event_declaration type: (_) @type accessors: (_)? @body)
] @define.property
(variable_declarator name: (_) (_)? @body) @define.variable
(base_list) @bases

[(block) (global_statement) (lambda_expression) (anonymous_method_expression) (destructor_declaration)] @lambda
[(for_statement) (catch_clause) (switch_expression_arm)] @block
(foreach_statement left: (_) @local) @block
[
  (parameter_list name: (_) @local) (catch_declaration name: (_) @local)
  (declaration_expression name: (_) @local) (declaration_pattern name: (_) @local) (from_clause name: (_) @local)
  (argument name: (_) @skip) (tuple_element name: (_) @skip)
] @mark
(parameter type: (_)? @type name: (_) @name) @parameter
(tuple_pattern) @locals
(implicit_parameter) @name.local
(type_parameter name: (_) @name) @type.parameter

(invocation_expression function: (_) @call) @mark
(object_creation_expression type: (_) @new) @mark
(assignment_expression left: [(identifier) (member_access_expression)] @write) @mark
(attribute) @attribute
[(member_access_expression name: (_) @member) (member_binding_expression name: (_) @member) (qualified_name name: (_) @member)] @mark
(identifier) @name
