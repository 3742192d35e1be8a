// Keeps V8's compiled form of scripts from one run to the next, since compiling them takes longer than judging a
// small problem does. Node 22 can do this by itself; Node 20 cannot.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

const CHECKSUM_BYTES = 4;

/** V8 checks its own version, but trusts the bytes. */
function readCompiled(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const compiled = bytes.subarray(CHECKSUM_BYTES);
    return bytes.readUInt32LE() === crc32(compiled) ? compiled : undefined;
  } catch {
    return undefined;
  }
}

function writeCompiled(path: string, compiled: Buffer): void {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(compiled));
  writeFileSync(`${path}.${process.pid}`, Buffer.concat([checksum, compiled]));
  renameSync(`${path}.${process.pid}`, path);
}

export class CodeCache {
  private readonly unsaved = new Map<string, Script>();

  /** `folder` is for one build of the scripts. The folders beside it are other builds', and are deleted. */
  constructor(private readonly folder: string) {}

  compile(name: string, code: string, filename: string): Script {
    const cachedData = readCompiled(`${this.folder}/${name}`);
    const script = new Script(code, { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) this.unsaved.set(name, script);
    return script;
  }

  /** V8 compiles a function when it is first called, so this is best done after the work. */
  save(): void {
    try {
      if (!existsSync(this.folder)) rmSync(dirname(this.folder), { recursive: true, force: true });
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      for (const [name, script] of this.unsaved)
        writeCompiled(`${this.folder}/${name}`, script.createCachedData());
    } catch {
      // The next start is slower, and that is all.
    }
  }
}
