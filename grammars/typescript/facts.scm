; What TypeScript adds to javascript/facts.scm.

; Declarations
(function_signature) @function.declaration
(abstract_class_declaration) @class
(interface_declaration) @interface
(type_alias_declaration) @alias
(enum_declaration) @enum
[(internal_module) (module)] @namespace
(ambient_declaration "global" (statement_block) @body) @global
(import_alias) @import.alias

; Expressions
(as_expression) @cast
(satisfies_expression) @satisfies
[(non_null_expression) (instantiation_expression)] @inner

; Types
[(type_identifier) (nested_type_identifier) (generic_type)] @type.named
(literal_type (string) @text) @type.literal
(predefined_type) @type.predefined
[(union_type) (intersection_type)] @type.union
(array_type) @type.array
(tuple_type) @type.tuple
(object_type) @type.object
(function_type) @function
(constructor_type) @type.constructor
(type_query) @type.query
(lookup_type) @type.lookup
(conditional_type) @type.conditional
(infer_type) @type.infer
(this_type) @this
(type_predicate) @type.predicate
(asserts) @type.asserts
[
  (type_annotation) (opting_type_annotation) (omitting_type_annotation) (adding_type_annotation)
  (type_predicate_annotation) (parenthesized_type) (readonly_type) (optional_type) (rest_type) (literal_type)
  (constraint) (default_type)
] @inner
