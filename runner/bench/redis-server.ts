// A Redis of one's own, for benchmarks and tests.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { execa, type ResultPromise } from "execa";

/** A loopback port that was ours a moment ago, and is closed now. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Resolves once a process has printed `words`, and rejects if it ends first. */
export function said(child: ResultPromise<{ all: true; reject: false }>, words: string): Promise<void> {
  let text = "";
  return new Promise((resolve, reject) => {
    const listen = (chunk: Buffer): void => {
      text += chunk;
      if (!text.includes(words)) return;
      child.all.off("data", listen).resume();
      resolve();
    };
    child.all.on("data", listen);
    child.then(({ message }) => reject(new Error(`it ended before it said "${words}": ${text || message}`)));
  });
}

/** Returns what kills it. */
export async function startRedis(
  folder: string,
  port: number,
  settings: readonly string[] = [],
): Promise<() => Promise<void>> {
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--dir", folder, ...settings];
  const server = execa("redis-server", args, { all: true, reject: false });
  await said(server, "Ready to accept connections");
  return async () => {
    server.kill("SIGKILL");
    await server;
  };
}
