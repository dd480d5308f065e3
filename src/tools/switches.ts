/** An environment variable as a switch. Any value but the usual words for on and off leaves the default. */
export function isSwitchedOn(variable: string, byDefault = true): boolean {
  const value = process.env[variable]?.trim() ?? "";
  return byDefault ? !/^(0|false|no|off)$/i.test(value) : /^(1|true|yes|on)$/i.test(value);
}
