import { parseArgs } from "node:util";

/**
 * Parses the command line as `util.parseArgs` does, with `--help` and two more types: `count`, a whole number, and
 * `list`, a comma-separated choice among `choices` that defaults to all of them. Bad usage exits with 2.
 */
export function readOptions(usage, specs) {
  const fail = (message) => {
    console.error(`${message}\n\n${usage}`);
    process.exit(2);
  };
  const typeOf = ({ type }) => ({ type: type === "boolean" ? type : "string" });
  const options = Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, typeOf(spec)]));
  let parsed;
  try {
    parsed = parseArgs({ options: { ...options, help: { type: "boolean" } }, allowPositionals: true });
  } catch (error) {
    fail(error.message);
  }
  if (parsed.values.help) {
    console.log(usage);
    process.exit(0);
  }

  const values = {};
  for (const [name, { type, choices, default: fallback = choices }] of Object.entries(specs)) {
    const given = parsed.values[name];
    if (given === undefined) values[name] = fallback;
    else if (type === "count") values[name] = /^[1-9]\d*$/.test(given) ? +given : fail(`--${name} takes a count.`);
    else if (type !== "list") values[name] = given;
    else {
      values[name] = given === "none" ? [] : given.split(",");
      const unknown = values[name].find((item) => !choices.includes(item));
      if (unknown !== undefined) fail(`--${name} takes ${choices.join(", ")} or none, not "${unknown}".`);
    }
  }
  return { ...values, positionals: parsed.positionals, fail };
}
