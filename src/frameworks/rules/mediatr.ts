import { handlesMessage, sendsMessage } from "../links/messages.js";

export const links = [sendsMessage("mediatr", /^(Send|Publish|CreateStream)$/), handlesMessage("mediatr", /^Handle$/)];
