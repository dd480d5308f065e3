import { SymbolFlag } from "../model/facts.js";
import { instanceOf, isCallable, typeParametersOf } from "./declarations.js";
import { viewAs } from "./hierarchy.js";
import { type Declaration, Is, type Target } from "./values.js";

/** Where one name may have two members that are no overloads: a method and a field, or a class's method and an instance's. */
export function canHide(nearer: Target, farther: Target): boolean {
  if (!nearer.declaration) return false;
  const isMethod = ({ declaration, value }: Target) => (value ? value.is === Is.Function : isCallable(declaration!));
  const isStatic = ({ declaration }: Target) => Boolean(declaration && declaration.symbol.flags & SymbolFlag.Static);
  const sortOf = nearer.declaration.unit.rules.classObjects ? isStatic : isMethod;
  return sortOf(nearer) === sortOf(farther);
}

export function withInherited(nearer: readonly Target[], farther: readonly Target[]): readonly Target[] {
  if (!nearer.length || !farther.length) return nearer.length ? nearer : farther;
  const kept = nearer.filter((near) => !farther.some((far) => canHide(far, near) && overrides(far, near)));
  return [...kept, ...farther.filter((far) => !kept.some((near) => canHide(near, far)))];
}

/** In a diamond, a member reached through a later base still wins over the one that it overrides. */
export function overrides(later: Target, earlier: Target): boolean {
  const [derived, base] = [later, earlier].map(({ declaration }) =>
    declaration && declaration.symbol.parent >= 0 ? holderOf(declaration) : undefined,
  );
  if (!derived || !base || (derived === base && base.unit.rules.extensionBlocks)) return false;
  return (
    (base.unit.file < 0 && derived.unit.file >= 0) ||
    viewAs(instanceOf(derived, typeParametersOf(derived)), base) !== undefined
  );
}

/** The type that a member belongs to. */
function holderOf({ unit, symbol }: Declaration): Declaration {
  const parent = unit.declaration(symbol.parent);
  const extended = unit.rules.extensionBlocks ? unit.evaluate(parent.symbol.extending) : undefined;
  return extended?.is === Is.Instance ? extended.declaration : parent;
}
