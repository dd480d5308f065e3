export const READ_TOOLS = {
  safe_read: () => import("./safe-read.js"),
  file_outline: () => import("./file-outline.js"),
  read_range: () => import("./read-range.js"),
  changed_since: () => import("./changed-since.js"),
  set_budget: () => import("./set-budget.js"),
  state_save: () => import("./state-save.js"),
  state_load: () => import("./state-load.js"),
  stats: () => import("./stats.js"),
  explain: () => import("./explain.js"),
  doctor: () => import("./doctor.js"),
  run_capture: () => import("./run-capture.js"),
};
