/** What a declaration promises the code that uses it. An overloaded symbol has several. */
export interface Contract {
  /** What a call passes. A type has them only where it is constructed from its fields, as a record is. */
  parameters?: Parameter[];
  /** The type of its result or its value, if one is written. */
  type?: TypeTree;
  typeParameters?: { name: string; optional: boolean }[];
  /** The types that it extends or implements. */
  bases?: TypeTree[];
  /** Callers must wait for its result, and `type` does not say so. */
  async?: boolean;
  /** Though exported, nothing outside its own package can use it. */
  internal?: boolean;
  /** What else it asks of its users, each as the words that tell of it when it is new: "is no longer public". */
  demands?: string[];
  /** The type that its name stands for, where the two are one type to their users. */
  aliased?: TypeTree;
  /** Nothing may extend the type or override the member; or, if `sealed`, only its own package may. */
  closed?: "final" | "sealed";
  /** A type that extends its owner must define it. */
  isRequired?: boolean;
}

export interface Parameter {
  name: string;
  /** Absent where it takes anything. */
  type?: TypeTree;
  optional: boolean;
  /** Takes any number of arguments. */
  rest: boolean;
  passedBy: "position" | "name" | "either";
}

/** A written type without its layout: a token, or a node of the grammar with its parts. */
export interface TypeTree {
  name: string;
  parts: TypeTree[];
  /** For the name of an alias, its `Contract.aliased`. */
  meaning?: TypeTree;
}

/** The contract with each of its written types replaced. */
export function mapTypes(contract: Contract, replace: (type: TypeTree) => TypeTree): Contract {
  return {
    ...contract,
    parameters: contract.parameters?.map((each) => ({ ...each, type: each.type && replace(each.type) })),
    type: contract.type && replace(contract.type),
    aliased: contract.aliased && replace(contract.aliased),
    bases: contract.bases?.map((base) => replace(base)),
  };
}

/** The name of a type that is any one of its parts. */
export const UNION = "(union)";
/** The name of a type that is met by having its parts: each a member, named with `?` if optional, around its type. */
export const RECORD = "(record)";
