/** `graft hook NAME`. Returns the exit code. */
export async function runHook(_args: string[]): Promise<number> {
  return 2;
}
