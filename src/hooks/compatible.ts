interface Call {
  /** Modifiers such as `async` and `static`. */
  head: string;
  parameters: string[];
  result: string;
}

/**
 * Whether calls written for one signature plainly still fit another: it only gained optional parameters, defaults or
 * type annotations. In any doubt, no.
 */
export function takesOldCalls(name: string, was: string, now: string): boolean {
  const [old, fresh] = [parseCall(name, was), parseCall(name, now)];
  if (!old || !fresh || was === now) return false;
  if (old.head !== fresh.head || (old.result !== "" && old.result !== fresh.result)) return false;
  return (
    old.parameters.every((parameter, i) => takesOldArgument(parameter, fresh.parameters[i] ?? "")) &&
    fresh.parameters.slice(old.parameters.length).every(isOptional)
  );
}

function parseCall(name: string, signature: string): Call | undefined {
  const open = signature.indexOf("(", signature.indexOf(name));
  if (open < 0) return undefined;
  const parameters: string[] = [];
  let start = open + 1;
  let depth = 0;
  for (const { 0: token, index } of signature.matchAll(/"[^"]*"|'[^']*'|[=-]>|[,<>()[\]{}]/g)) {
    if (index < open) continue;
    if ("<([{".includes(token)) depth++;
    if (">)]}".includes(token)) depth--;
    if (depth > 0 && (token !== "," || depth > 1)) continue;
    parameters.push(signature.slice(start, index).trim());
    start = index + 1;
    if (depth > 0) continue;
    const head = signature.slice(0, open).replace(/^export /, "");
    return { head, parameters: parameters.filter(Boolean), result: signature.slice(start).replace(/\s|=>$|:$/g, "") };
  }
  return undefined;
}

const PARAMETER = /^([^:=?]*)(\?)?(?::((?:=>|[^=])*))?(=.*)?$/;

function takesOldArgument(was: string, now: string): boolean {
  if (was === now) return true;
  const [old, fresh] = [was, now].map((parameter) => PARAMETER.exec(parameter.replace(/\s/g, "")));
  if (!old || !fresh || old[1] !== fresh[1]) return false;
  return (old[3] === undefined || old[3] === fresh[3]) && (isOptional(now) || !isOptional(was));
}

function isOptional(parameter: string): boolean {
  // What stands in brackets, as in `{ a = 1 }` or `Iterator<Item = u8>`, says nothing of the parameter itself.
  const [, name = "", question, , value] = PARAMETER.exec(withoutBrackets(parameter)) ?? [];
  return Boolean(question || value) || /^\*|^\/$|\.\.\./.test(name);
}

function withoutBrackets(text: string): string {
  const flatter = text.replaceAll("=>", "_").replace(/[<[{(][^<>[\]{}()]*[>\]})]/, "_");
  return flatter === text ? text : withoutBrackets(flatter);
}
