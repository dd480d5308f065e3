export const INDEX_TOOLS = {
  index: () => import("./build-index.js"),
};
