export const HISTORY_TOOLS = {};
