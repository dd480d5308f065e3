; The captures are listed in docs/languages.md.

(call !receiver
  method: (identifier) @method
  arguments: (argument_list (string) @path)
  (#any-of? @method "require" "require_relative" "load" "autoload")) @require

(class name: (scope_resolution name: (_) @name)) @define.class
(class) @define.class
(module name: (_)) @module
[(method) (singleton_method)] @method
(singleton_class) @singleton
(alias name: (identifier) @name) @define.function
(assignment left: (constant) @name right: (_) @body) @define.constant
(call !receiver
  method: (identifier) @method
  arguments: (_) @list
  (#any-of? @method "attr_reader" "attr_writer" "attr_accessor")) @attributes
((identifier) @section.private (#eq? @section.private "private"))
((identifier) @section.public (#any-of? @section.public "public" "protected"))
(superclass) @bases
(call !receiver method: (identifier) @skip arguments: (_) @bases (#any-of? @skip "include" "extend" "prepend")) @mark

[(block) (do_block) (lambda)] @block
[
  (method_parameters) (block_parameters) (lambda_parameters) (destructured_parameter) (left_assignment_list)
  (optional_parameter) (keyword_parameter) (splat_parameter) (hash_splat_parameter) (block_parameter)
  (exception_variable) (rest_assignment)
] @locals
[(assignment left: (identifier) @local) (operator_assignment left: (identifier) @local) (for pattern: (_) @local)] @mark

(assignment left: (call method: (_) @name)) @setter
(call receiver: [(constant) (scope_resolution)] @new method: (identifier) @skip (#eq? @skip "new")) @mark
(call receiver: (_) @receiver method: [(identifier) @member] @call) @mark
(call method: (_) @call) @mark
(scope_resolution name: (_) @member) @mark
(simple_symbol) @symbol
[(identifier) (constant)] @name
