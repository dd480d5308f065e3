export { GraftError } from "./model/errors.js";
