import type { Action, InitOptions, InitReport } from "./init.js";

export function formatReport(report: InitReport, { clients, hooks, remove }: InitOptions): string {
  const heading = `${report.dryRun ? "Dry run: nothing was written in" : remove ? "Removing Graft from" : "Setting up"} ${report.cwd}`;
  const sections = [[heading, ...report.actions.flatMap(describe)].join("\n")];
  if (report.actions.length === 0) sections.push("Nothing to remove.");
  sections.push(...report.actions.flatMap(({ diff }) => diff?.trimEnd() ?? []));
  if (remove) return sections.join("\n\n");

  const waiting = report.detected.filter(({ configured }) => !configured);
  if (waiting.length > 0) {
    const lines = waiting.map(({ client, flag }) => `  ${client}: graft init ${flag}`);
    sections.push(["Detected, but not set up for this install:", ...lines].join("\n"));
  }
  if (clients.length === 0 && !hooks) {
    if (report.detected.length === 0) sections.push("No client detected. graft init --help lists them.");
    sections.push(
      `For any other MCP client:\n${JSON.stringify(report.suggestedMcpServer)}`,
      `Claude Code hooks, which --write-claude-hooks installs:\n${JSON.stringify(report.hooksConfig)}`,
    );
  }
  const check = clients.length > 0 || hooks ? ["To test the setup: graft diag doctor --clients"] : [];
  return [...sections, [...report.notes, ...check].join("\n")].filter(Boolean).join("\n\n");
}

function describe({ action, label, replaced = [], error }: Action): string[] {
  const problem = error ? ` was left as it is. ${error.code}: ${error.message}` : "";
  // Only Graft's part of the file goes, and a bare "remove" would read as the whole of it.
  const verb = action === "remove" ? "remove from " : action.padEnd(8);
  return [`  ${verb}${label}${problem}`, ...replaced.map((command) => `          was: ${command}`)];
}
