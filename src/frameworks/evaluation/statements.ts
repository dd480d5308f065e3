// The statements of a module or a class, and the names that they define.
import { type Expr, Form, type Formed, formed, type Position } from "../../model/slice.js";

/** With blocks opened, and without what does nothing. */
export function statementsIn(exprs: readonly Expr[], found: Expr[] = []): Expr[] {
  for (const expr of exprs) {
    const block = formed(expr, Form.Block);
    if (block) statementsIn(block.parts, found);
    else if (expr && typeof expr !== "string") found.push(expr);
  }
  return found;
}

export function isDefinition(expr: Expr): expr is Formed<Form.Function | Form.Class> {
  return Boolean(formed(expr, Form.Function) ?? formed(expr, Form.Class));
}

export function namesDefinedBy(expr: Expr): string[] {
  if (!expr || typeof expr === "string") return [];
  if (isDefinition(expr)) return [expr.name];
  return expr.is === Form.Assign ? namesIn(expr.target) : [];
}

function namesIn(target: Expr): string[] {
  if (!target || typeof target === "string") return [];
  if (target.is === Form.Name) return target.of === undefined ? [target.name] : [];
  return target.is === Form.List ? target.items.flatMap((item) => namesIn(formed(item, Form.Pair)?.value ?? item)) : [];
}

/** Of the last name in what is called. */
export function placeOf(expr: Expr): Position {
  const call = formed(expr, Form.Call);
  return call ? placeOf(call.callee) : (formed(expr, Form.Name)?.at ?? 0);
}
