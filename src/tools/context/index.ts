export const CONTEXT_TOOLS = {};
