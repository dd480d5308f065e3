/** `graft init`. Returns the exit code. */
export async function runInit(_args: string[]): Promise<number> {
  return 2;
}
