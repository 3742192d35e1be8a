import { chmodSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

/** Builds the command, and gives the whole run one new cache and one folder for its workspaces. */
export default async function setup() {
  await execa("node", ["runner/scripts/build.js"], { stdio: "inherit" });
  const root = mkdtempSync(join(tmpdir(), "gradetest-"));
  // Tests that become an ordinary user must be able to reach their own workspace.
  chmodSync(root, 0o711);
  process.env.GRADE_TEST_ROOT = root;
  process.env.GRADE_CACHE_DIR = join(root, "cache");
  process.env.XDG_STATE_HOME = join(root, "state");
  process.env.XDG_CONFIG_HOME = join(root, "config");
  // Its background build would outlive the tests. Its own test turns it on, and waits.
  process.env.GRADE_PRECOMPILE = "0";
  // Reading them would add as much again to the start of every Node, and no test trusts them.
  delete process.env.NODE_EXTRA_CA_CERTS;
  // Node takes several times as long over this many files.
  return async () => void (await execa("rm", ["-rf", root]));
}
