import { Form } from "../../../model/slice.js";
import { capitalized } from "../../../model/spelling.js";
import { receives, sends } from "../../links/channels.js";
import { listensToMessage, sendsMessage } from "../../links/messages.js";
import { classNames } from "../../links/names.js";
import { renders, type TemplateRules } from "../../links/templates.js";

/** Thymeleaf's. */
export const templates: TemplateRules = {
  files: /(^|\/)(resources|WEB-INF)\/(.*\/)?(templates|views)\/.*\.html$/,
  paths: (name) => ["templates", "views"].map((folder) => `${folder}/${name.replace(/^\/|\.html$/g, "")}.html`),
  includes: /^include$/,
  assets: /^asset$/,
  assetFolders: ["static", "public"],
  builtins: /^(#.*|param|session|application|T|include|asset)$/,
  accessors: (name) => [...["get", "is"].map((verb) => verb + capitalized(name)), name],
};

const broker = (name: string, sending: RegExp, key: string) => [
  sends(name, {
    calls: sending,
    on: new RegExp(name, "i"),
    // A RabbitMQ message goes to a queue by its name only when no exchange is given.
    names: ({ args }) => (name === "Rabbit" && args.list.length > 2 ? undefined : args.list[0]),
  }),
  receives(name, { calls: new RegExp(`^${name}Listener$`), names: ({ args }) => args.argument(0, key) }),
];

export const links = [
  classNames,
  renders(templates, {
    calls: /^(ModelAndView|setViewName)$/,
    isName: (text, holder) => holder === Form.Return || (holder === Form.Assign && text.includes("/")),
    exposes: /^(addAttribute|addObject|put)$/,
  }),
  ...broker("Kafka", /^send$/, "topics"),
  ...broker("Rabbit", /^convertAndSend$/, "queues"),
  ...broker("Jms", /^(send|convertAndSend)$/, "destination"),
  sendsMessage("spring event", /^publishEvent$/),
  listensToMessage("spring event", /^(Transactional)?EventListener$/),
];
