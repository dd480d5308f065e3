// The members that stand for what an object does beyond holding named members. prelude.d.ts declares them too.

export const CALL_SIGNATURE = "()";
export const STRING_INDEX = "[string]";
export const NUMBER_INDEX = "[number]";
/** The type of what iterating yields. */
export const ELEMENT = "$element";
/** The type of what `await` gives. */
export const AWAITED = "$awaited";
