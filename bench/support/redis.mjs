import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

/** Starts a `redis-server` of its own on a free loopback port, which keeps nothing on disk. The caller kills `server`. */
export async function startRedis(cwd, password) {
  const placeholder = createServer().listen(0, "127.0.0.1");
  await once(placeholder, "listening");
  const port = String(placeholder.address().port);
  await once(placeholder.close(), "close");
  const settings = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--requirepass", password];
  const server = spawn("redis-server", settings, { cwd });
  await new Promise((ready, fail) => {
    server.stdout.on("data", (log) => /Ready to accept/i.test(log) && ready());
    server.on("error", fail).on("exit", () => fail(new Error("redis-server did not start")));
  });
  return { server, port, url: `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}` };
}
