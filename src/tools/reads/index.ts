export const READ_TOOLS = {};
