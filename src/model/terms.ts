/**
 * Terms say, in one notation for all languages, what an expression or a type is made of. A language's reader writes
 * them from one file's syntax; the linker evaluates them across files.
 *
 * A term is an offset into `Facts.terms`, where its operation is followed by its operands.
 */
export type Term = number;
