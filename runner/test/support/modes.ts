import { chmodSync, cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa, execaSync } from "execa";
import { ROOT, type Workspace } from "./workspace.ts";

const NOBODY = 65534;
const isRoot = process.getuid() === 0;
/** Without the overlay, the cache lasts from one test to the next. */
const IN_GVISOR = [
  ...["runsc", "--ignore-cgroups", "--network=none", ...(isRoot ? [] : ["--rootless"])],
  ...["do", "--force-overlay=false"],
];

/** A user and a set of sandbox layers to test under. */
export class Mode {
  constructor(
    readonly user: "root" | "an ordinary user",
    readonly layers: "every layer" | "landlock" | "namespaces" | "gVisor" | "everything off",
  ) {}

  get name() {
    return `as ${this.user}, with ${this.layers}`;
  }

  get isConfined() {
    return this.layers !== "gVisor" && this.layers !== "everything off";
  }

  /** execa options that make a process this mode's user. */
  get identity() {
    return isRoot && this.user !== "root" ? { uid: NOBODY, gid: NOBODY } : {};
  }

  /** Hands the workspace to this mode's user, and starts `grade` in it. */
  grade(workspace: Workspace, args: string[], env = {}) {
    const { uid } = this.identity;
    const home = uid ? nobodysHome() : undefined;
    if (uid) execaSync("chown", ["-hR", `${uid}:${uid}`, workspace.root]);
    const disable =
      { landlock: "namespaces", namespaces: "landlock", "everything off": "all" }[this.layers] ?? "";
    const flags = this.isConfined ? [] : ["--no-sandbox"];
    const [command, ...prefix] = [...(this.layers === "gVisor" ? IN_GVISOR : []), process.execPath];
    return execa(command, [...prefix, join(home ?? ROOT, "runner/bin/grade.js"), ...args, ...flags], {
      ...this.identity,
      cwd: workspace.root,
      reject: false,
      input: "",
      env: {
        GRADE_SANDBOX_DISABLE: disable,
        ...(home && {
          HOME: home,
          GRADE_CACHE_DIR: join(home, "cache"),
          XDG_STATE_HOME: join(home, "state"),
        }),
        ...env,
      },
    });
  }

  /** The results of `grade … --json`, by submission. */
  async judge(workspace: Workspace, args: string[], env = {}) {
    const { stdout, stderr } = await this.grade(workspace, [...args, "--json"], env);
    if (!stdout) throw new Error(stderr);
    return Object.fromEntries(
      stdout
        .split("\n")
        .map((line) => JSON.parse(line))
        .map((result) => [result.submission, result]),
    );
  }

  /** False where this machine lacks the mode's layers. `grade` is not asked: a broken one would skip its own tests. */
  isOffered() {
    if (this.user === "root" && !isRoot) return false;
    if (process.env.CI || !this.isConfined) return true;
    const { stdout } = execaSync(layerFinder(), this.identity);
    const has = (layer: string) => stdout.split("\n").includes(layer);
    return (
      has("seccomp") &&
      (this.layers === "every layer" ? has("landlock") || has("namespaces") : has(this.layers))
    );
  }
}

/** A program that asks the kernel itself which layers it has. */
function layerFinder() {
  const program = join(process.env.GRADE_TEST_ROOT, "find-layers");
  if (existsSync(program)) return program;
  const draft = `${program}-${crypto.randomUUID()}`;
  execaSync("cc", [join(ROOT, "runner/test/sandbox/programs/find-layers.c"), "-o", draft]);
  chmodSync(draft, 0o755);
  renameSync(draft, program);
  return program;
}

/** The checkout may lie where only root can read, so an ordinary user gets a copy of the command. */
function nobodysHome() {
  const home = join(process.env.GRADE_TEST_ROOT, "nobody");
  if (existsSync(home)) return home;
  const draft = `${home}-${process.pid}`;
  for (const part of [
    "package.json",
    "runner/bin",
    "runner/dist",
    "runner/supervisor",
    "node_modules/esbuild",
    "node_modules/@esbuild",
  ]) {
    mkdirSync(dirname(join(draft, part)), { recursive: true });
    cpSync(join(ROOT, part), join(draft, part), { recursive: true });
  }
  execaSync("chown", ["-R", `${NOBODY}:${NOBODY}`, draft]);
  try {
    renameSync(draft, home);
  } catch {
    rmSync(draft, { recursive: true });
  }
  return home;
}

/** .ci/check-systems names one mode, "gVisor" or "everything off", to take the place of the usual ones. */
const only = process.env.GRADE_TEST_MODE as Mode["layers"] | undefined;

const all = only
  ? [new Mode(isRoot ? "root" : "an ordinary user", only)]
  : (["root", "an ordinary user"] as const).flatMap((user) =>
      (["every layer", "landlock", "namespaces"] as const).map((layers) => new Mode(user, layers)),
    );

/** For `describe.for(MODES)`. Its tests skip, visibly, unless `offered`. */
export const MODES = all.map((mode) => ({ mode, name: mode.name, offered: mode.isOffered() }));
