/** An environment variable that is on until it says otherwise. */
export function isSwitchedOn(variable: string): boolean {
  return !/^(0|false|no|off)$/i.test(process.env[variable]?.trim() ?? "");
}
