// Where a class is an object, its methods and its instances' are two sets, and modules add to either.
import { EXTENDED, SymbolFlag } from "../../model/facts.js";
import {
  FOREIGN_TARGETS,
  gather,
  Is,
  optionsOf,
  type Target,
  UNKNOWN_TARGETS,
  type Unit,
  type Value,
} from "../values.js";

/** The methods of this name that `receiver` answers to, or else whether it is known to have none of the repo's. */
export function methodsOf(unit: Unit, receiver: Value, name: string): readonly Target[] {
  return gather(optionsOf(receiver), (option) => {
    const object = option.is === Is.Static ? option.of : option;
    // A collection passes calls on to the class of its items.
    const isStatic = option.is === Is.Static || option.is === Is.Record;
    const all = unit.member(object, name);
    const own = all.filter((target) => isOnSide(target, isStatic));
    if (own.length) return own;
    for (const { value } of isStatic ? unit.member(object, EXTENDED) : []) {
      const mixedIn = value?.is === Is.Instance ? unit.member(value, name).filter((each) => isOnSide(each, false)) : [];
      if (mixedIn.length) return mixedIn;
    }
    // A module's instance is of some class that includes it.
    if (object.is === Is.Instance && object.declaration.symbol.kind === "module") return UNKNOWN_TARGETS;
    const missing = all[0].declaration ? unit.member(object, "") : all;
    return missing === FOREIGN_TARGETS ? missing : UNKNOWN_TARGETS;
  });
}

function isOnSide({ declaration, value }: Target, isStatic: boolean): boolean {
  return declaration ? Boolean(declaration.symbol.flags & SymbolFlag.Static) === isStatic : value!.is === Is.Function;
}
