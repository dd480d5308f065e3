import { spawnSync } from "node:child_process";
import { messageOf } from "../../model/errors.js";
import { EdictProjectionError, type EdictProjectionProvider, type EdictRequest } from "./projection.js";
import { readProjection } from "./records.js";

export interface ProcessRequest {
  command: string;
  args: string[];
  cwd: string;
  stdin: string;
  timeoutMs: number;
  maxBufferBytes: number;
}

export interface ProcessResult {
  status: number | null;
  stdout: string;
  stderr: string;
  error?: Error;
}

export interface ProcessRunner {
  run(request: ProcessRequest): ProcessResult;
}

export interface EdictCliOptions extends Pick<EdictRequest, "target" | "compilerContext"> {
  cwd: string;
  /** By default, a child process started without a shell. */
  processRunner?: ProcessRunner;
  command?: string;
  timeoutMs?: number;
  maxBufferBytes?: number;
}

const CHILD_PROCESS: ProcessRunner = {
  run: ({ command, args, cwd, stdin, timeoutMs, maxBufferBytes }) =>
    spawnSync(command, args, {
      cwd,
      input: stdin,
      timeout: timeoutMs,
      killSignal: "SIGKILL",
      maxBuffer: maxBufferBytes,
      encoding: "utf8",
      windowsHide: true,
    }),
};

/** Runs the Edict compiler once for each request. The text goes by standard input, never through a file. */
export function createEdictCliProjectionProvider(options: EdictCliOptions): EdictProjectionProvider {
  const { processRunner = CHILD_PROCESS, cwd, command = "edict", timeoutMs = 5000, maxBufferBytes = 8 << 20 } = options;
  const run = (stdin: string): ProcessResult => {
    try {
      return processRunner.run({ command, args: [], cwd, stdin, timeoutMs, maxBufferBytes });
    } catch (error) {
      return { status: null, stdout: "", stderr: "", error: error as Error };
    }
  };
  return {
    project(request) {
      const { name, content, emit, target = options.target, compilerContext = options.compilerContext } = request;
      const lines = [
        {
          schema: "edict.compiler.settings/v1",
          type: "compilerSettings",
          operation: "project",
          emit,
          compilerContext,
          target,
        },
        { schema: "edict.compiler.input/v1", type: "compilerInput", kind: "source", name, source: content },
      ];
      const { status, stdout, stderr, error } = run(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
      if (!error && status === 0 && !stderr) return readProjection(stdout, request);
      const what = error ? `did not finish (${messageOf(error)})` : `exited with status ${status}`;
      throw new EdictProjectionError(`${command} ${what}${stderr ? ` and wrote: ${stderr.trim()}` : ""}`, {
        cause: error,
      });
    },
  };
}
