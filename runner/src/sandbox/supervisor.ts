import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { execa } from "execa";
import { causeOf, JudgeError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { type Data, discard, SMALL_DATA_BYTES } from "../host/data.ts";
import { uniqueSuffix } from "../host/files.ts";
import { realPath } from "../host/paths.ts";
import { encodeFrame, FrameReader } from "./frames.ts";
import { type Reply, requestFields, valuesOf } from "./messages.ts";
import type { RunRequest } from "./run.ts";

export const LAYERS = ["seccomp", "landlock", "namespaces"] as const;
export type Layer = (typeof LAYERS)[number];

/** What a supervisor found that this machine can do. */
export interface Capabilities {
  readonly layers: readonly Layer[];
  readonly namespaceFailure: string;
  /** The hard limit on stack size, if there is one. */
  readonly maxStackBytes?: number;
}

const CANCEL = encodeFrame([]);

/** One resident supervisor process. It serves one request at a time, and ends when its stdin closes. */
export class Supervisor {
  readonly ready: Promise<Capabilities>;
  /** Set once the process has ended. Any fault of its own ends it. */
  failure: JudgeError | undefined;
  private readonly requests: Writable;
  private readonly exited: Promise<void>;
  private waiting: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  private folder = "";

  constructor(binary: string, layers: readonly Layer[]) {
    // Detached, so that it outlives a signal to our whole process group, and can still clean up.
    const subprocess = execa(binary, [realPath(tmpdir()), ...layers], {
      cwd: "/",
      extendEnv: false,
      detached: true,
      buffer: { stdout: false },
      reject: false,
    });
    const frames = new FrameReader();
    this.requests = subprocess.stdin;
    subprocess.stdout.on("data", (chunk: Buffer) => {
      for (const reply of frames.push(chunk)) this.waiting?.resolve(reply);
    });
    this.exited = subprocess.then(({ stderr, shortMessage }) => {
      this.failure = new JudgeError(
        `the sandbox failed: ${printable(stderr || (shortMessage ?? "it was closed"))}`,
      );
      this.waiting?.reject(this.failure);
    });
    this.ready = this.nextReply().then((greeting) => this.meet(greeting));
  }

  async exchange(programs: readonly RunRequest[]): Promise<Reply> {
    const spilled: Data[] = [];
    let room = 4 * SMALL_DATA_BYTES;
    const keepSmall = (data: Data): Data => {
      if (!Buffer.isBuffer(data)) return data;
      room -= data.length;
      return room >= 0 ? data : spilled[spilled.push(this.spill(data)) - 1];
    };
    try {
      this.requests.write(encodeFrame(programs.flatMap((program) => requestFields(program, keepSmall))));
      return await this.nextReply();
    } finally {
      discard(...spilled);
    }
  }

  cancel(): void {
    if (this.requests.writable) this.requests.write(CANCEL);
  }

  close(): Promise<void> {
    this.requests.end();
    return this.exited;
  }

  private nextReply(): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure);
      this.waiting = { resolve, reject };
    });
  }

  private meet(greeting: Reply): Capabilities {
    const [maxStack] = valuesOf(greeting, "max-stack-bytes");
    this.folder = String(valuesOf(greeting, "directory"));
    return {
      layers: valuesOf(greeting, "layer").map(String) as Layer[],
      namespaceFailure: String(valuesOf(greeting, "namespace-failure")),
      maxStackBytes: maxStack && Number(String(maxStack)),
    };
  }

  private spill(bytes: Buffer): Data {
    const path = join(this.folder, `data-${uniqueSuffix()}`);
    try {
      writeFileSync(path, bytes);
    } catch (error) {
      throw new JudgeError(`cannot write to ${this.folder}: ${causeOf(error)}`);
    }
    return { path, temporary: true };
  }
}
