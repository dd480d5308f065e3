// The members that stand for what an object does beyond holding named members. prelude.d.ts declares them too.

export const CALL_SIGNATURE = "()";
export const STRING_INDEX = "[string]";
export const NUMBER_INDEX = "[number]";
/** The type of what iterating yields. */
export const ELEMENT = "$element";
/** On a type guard's result: the type that it tests for. */
export const GUARDED = "$guarded";
/** The type of what `await` gives. */
export const AWAITED = "$awaited";
