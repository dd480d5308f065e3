; The captures are listed in docs/languages.md.

(command name: (_) @verb . argument: (_) @path (#any-of? @verb "source" "." "load")) @source

((function_definition) @test (#match? @test "^@test"))
(function_definition) @define.function
(variable_assignment) @assignment
(for_statement variable: (_) @local) @mark

(variable_name) @variable
(word) @word
