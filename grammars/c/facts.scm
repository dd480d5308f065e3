; For C and C++ alike. The captures are listed in docs/languages.md.

(preproc_include) @include
[(preproc_def value: (_) @body) (preproc_function_def value: (_)? @body)] @define.macro
(preproc_def) @skip
(preproc_params) @locals
(preproc_arg) @macro.text

[(function_definition) (declaration) (field_declaration) (type_definition)] @declarators
[
  (class_specifier body: (_)) (struct_specifier body: (_)) (union_specifier body: (_)) (enum_specifier body: (_))
] @record
(enumerator) @define.variant
[(alias_declaration) (concept_definition)] @define.type
(namespace_definition name: (_) @skip) @mark
((access_specifier) @section.private (#eq? @section.private "private"))
(access_specifier) @section.public
(base_class_clause) @bases

[(compound_statement) (for_statement) (catch_clause) (template_declaration)] @block
(lambda_expression) @lambda
[(parameter_declaration) (optional_parameter_declaration) (variadic_parameter_declaration) (for_range_loop)] @parameter
(structured_binding_declarator) @locals
[
  (type_parameter_declaration (type_identifier) @name)
  (optional_type_parameter_declaration name: (_) @name)
  (variadic_type_parameter_declaration (type_identifier) @name)
] @type.parameter

(call_expression function: (_) @call) @mark
(new_expression type: (_) @new) @mark
(assignment_expression left: [(identifier) (field_expression)] @write) @mark
(qualified_identifier scope: (_) @receiver name: (_) @member) @mark
(identifier) @name
(field_identifier) @name.member
[(type_identifier) (namespace_identifier)] @name.type
