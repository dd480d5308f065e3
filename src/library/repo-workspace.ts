import { GraftError } from "../model/errors.js";
import { createRepoLocalGraft, type GraftOptions, type ToolArguments, type ToolData, type ToolName } from "./graft.js";

export type RepoWorkspace = Awaited<ReturnType<typeof createRepoWorkspace>>;

/** The governed reads of one project as plain methods, without receipts. */
export async function createRepoWorkspace(options: GraftOptions = {}) {
  const graft = createRepoLocalGraft(options);
  const method =
    <Name extends ToolName>(name: Name) =>
    async (args: ToolArguments<Name>) =>
      (await graft.reply(name, args)).data as ToolData<Name>;
  return {
    safeRead: method("safe_read"),
    fileOutline: method("file_outline"),
    readRange: method("read_range"),
    changedSince: method("changed_since"),
    /** The bytes that replies may cost from now on. */
    setBudget(bytes: number): void {
      if (!(Number.isFinite(bytes) && bytes > 0))
        throw new GraftError("BAD_USAGE", "A budget is a number of bytes above 0.");
      graft.session.setBudget(bytes);
    },
    getBudget: () => graft.session.budget ?? null,
    close: () => graft.close(),
  };
}
