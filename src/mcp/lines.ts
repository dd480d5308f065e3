const NEWLINE = 10;
const EDGE_BYTES = 256;

interface Limit {
  maxBytes: number;
  /** Gets the line's start and end; the rest was never kept. */
  onTooLong(edges: string): void;
}

/** A listener for a stream's chunks that calls back with each line. Unlike `readline`, only `\n` ends one. */
export function splitLines(onLine: (line: string) => void, limit?: Limit): (chunk: Buffer) => void {
  let pieces: Buffer[] = [];
  let bytes = 0;
  return (chunk) => {
    for (let start = 0; start < chunk.length; ) {
      const found = chunk.indexOf(NEWLINE, start);
      const end = found < 0 ? chunk.length : found;
      pieces.push(chunk.subarray(start, end));
      bytes += end - start;
      const tooLong = limit && bytes > limit.maxBytes;
      if (tooLong) {
        const whole = Buffer.concat(pieces);
        pieces = [whole.subarray(0, EDGE_BYTES), whole.subarray(-EDGE_BYTES)];
      }
      if (found < 0) return;
      const line = Buffer.concat(pieces).toString();
      [pieces, bytes, start] = [[], 0, end + 1];
      if (tooLong) limit.onTooLong(line);
      else onLine(line);
    }
  };
}
