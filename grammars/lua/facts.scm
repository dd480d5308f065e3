; The captures are listed in docs/languages.md.

(function_call
  name: (identifier) @callee
  arguments: (arguments . (string content: (_) @path))
  (#eq? @callee "require")) @require

(function_declaration) @function
(assignment_statement) @assignment
(field . name: (identifier) @name value: (function_definition) @value) @field

(function_definition) @lambda
[(block) (for_statement)] @block
[(parameters) (variable_list)] @locals
(for_numeric_clause name: (_) @local) @mark

(function_call name: (_) @call) @mark
[(dot_index_expression table: (_) @receiver field: (_) @member) (method_index_expression table: (_) @receiver method: (_) @member)] @access
((field name: (identifier) @skip) @mark (#not-match? @mark "^\\["))
(identifier) @name
