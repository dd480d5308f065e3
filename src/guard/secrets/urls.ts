import { isPlaceholder, isReference, looksRandom, type Span, type TextKind } from "./values.js";

/** A password may hold a raw `@`; the last one before the path ends it. No part crosses a `/`, so none is read twice. */
const USER_INFO = /[^\s/"'`<>\\]+(?=@[\w[${%])/y;

/** The password of `scheme://user:password@host`, or a token in the user's place. */
export function findUrlPasswords(text: string, kind: TextKind): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf("://"); at >= 0; at = text.indexOf("://", at + 3)) {
    USER_INFO.lastIndex = at + 3;
    const userInfo = USER_INFO.exec(text)?.[0];
    if (!userInfo || /^[\w.-]+(?::\d+)?[?#]/.test(userInfo)) continue;
    const colon = userInfo.indexOf(":");
    const user = colon < 0 ? userInfo : userInfo.slice(0, colon);
    const password = userInfo.slice(user.length + 1);
    const end = USER_INFO.lastIndex;
    if (user.length >= 20 && looksRandom(user)) spans.push([at + 3, at + 3 + user.length]);
    const isStandIn = kind === "output" ? isReference : isPlaceholder;
    if (password && !isStandIn(password)) spans.push([end - password.length, end]);
  }
  return spans;
}
