import { receives, sends } from "../../links/channels.js";
import { handlesMessage, sendsMessage } from "../../links/messages.js";

export const links = [
  sends("nest event", { calls: /^emit(Async)?$/, on: /emitter|events?$/i }),
  receives("nest event", { calls: /^OnEvent$/ }),
  sends("nest message", { calls: /^(emit|send)$/, on: /client|service|proxy/i }),
  receives("nest message", { calls: /^(Event|Message)Pattern$/ }),
  sendsMessage("nest cqrs", /^(execute|publish|apply)$/),
  handlesMessage("nest cqrs", /^(execute|handle)$/),
];
