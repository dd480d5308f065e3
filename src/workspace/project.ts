import type { OwnFolder } from "../store/own-folder.js";
import type { Settings } from "./settings.js";

/** What the parts of a workspace share. */
export interface Project {
  root: string;
  folder: OwnFolder;
  settings: Settings;
  /** Says each thing once. */
  warn(message: string): void;
}
