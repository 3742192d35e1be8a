import { describe, expect, it } from "vitest";
import { howToInstall, systemIdsIn } from "../../src/host/system.ts";
import { remedyFor } from "../../src/sandbox/remedies.ts";
import { sumCases, sumInC, Workspace } from "../support/workspace.ts";

const WEAK = { GRADE_SANDBOX_DISABLE: "landlock,namespaces" };
const OPTIONAL = { ...WEAK, GRADE_SANDBOX: "optional" };
const files = { ...sumCases(), "a.c": sumInC(), "class/amy/sum.c": sumInC() };

describe("GRADE_SANDBOX=optional", () => {
  it("is named by the refusal, and then judges one's own program in silence", async () => {
    const workspace = new Workspace(files);
    const refused = await workspace.grade(["a.c", "-p", "sum"], { env: WEAK });
    expect(refused).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("GRADE_SANDBOX=optional") });
    const judged = await workspace.json(["a.c", "-p", "sum"], { env: OPTIONAL });
    expect(judged).toMatchObject({ verdict: "AC", sandbox: ["seccomp"], stderr: "" });
  });

  it("takes no layer away", async () => {
    const workspace = new Workspace(files);
    const usual = await workspace.json(["a.c", "-p", "sum"]);
    const optional = await workspace.json(["class", "-p", "sum"], { env: { GRADE_SANDBOX: "optional" } });
    expect(optional.sandbox).toEqual(usual.sandbox);
    expect(optional.stderr).not.toContain("no sandbox");
  });

  it.each([
    ["it", [], OPTIONAL],
    ["--no-sandbox", ["--no-sandbox"], {}],
  ])("warns a coach who judges a class under %s", async (_, flags, env) => {
    const result = await new Workspace(files).json(["class", "-p", "sum", ...flags], { env });
    expect(result).toMatchObject({ verdict: "AC", stderr: expect.stringMatching(/warning: no sandbox/) });
  });

  it.each([
    ["a class", ["class", "-p", "sum"]],
    ["run", ["run", "hog.c", "sum/1.in", "--memory-limit", "16MiB"]],
    ["stress", ["stress", "hog.c", "--generator", "gen.c", "--memory-limit", "16MiB", "--shrink-for", "1ms"]],
  ])("says for %s where the machine may have caused a verdict", async (_, args) => {
    const hog =
      "#include <string.h>\nchar all[1 << 26];\nint main(int n) { memset(all, n, sizeof all); return !all[n]; }";
    const env = { ...OPTIONAL, GRADE_SANDBOX_DISABLE: "landlock,namespaces,small-pages" };
    const { stderr } = await new Workspace({ ...files, "hog.c": hog, "gen.c": "int main() {}" }).grade(args, {
      env,
    });
    expect(stderr).toContain("warning: this machine counts memory in large blocks");
  });

  it("does not let a round start", async () => {
    const workspace = new Workspace({ ...files, "contest.yaml": "problems: [sum]" });
    const { exitCode, stderr } = await workspace.grade(["serve", "--port", "0"], {
      env: OPTIONAL,
      timeout: 60_000,
    });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("needs the sandbox")]);
  });

  it("refuses any other value", async () => {
    const { exitCode, stderr } = await new Workspace(files).grade(["a.c", "-p", "sum"], {
      env: { GRADE_SANDBOX: "0" },
    });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("required or optional")]);
  });
});

describe("advice", () => {
  it.each([
    ['ID=ubuntu\nID_LIKE=debian\nVERSION_ID="24.04"', "install Go (apt install golang-go)"],
    ['ID="rocky"\nID_LIKE="rhel centos fedora"', "install Go (dnf install golang)"],
    ["ID=manjaro\nID_LIKE=arch", "install Go"],
    ["ID=gentoo", "install Go"],
  ])("on installing fits %j", (osRelease, advice) => {
    expect(howToInstall("Go", { apt: "golang-go", dnf: "golang" }, systemIdsIn(osRelease))).toBe(advice);
  });

  it.each([
    ["linux", false, { "kernel.apparmor_restrict_unprivileged_userns": "1" }, /sysctl kernel.apparmor\S+=0/],
    ["linux", false, { "user.max_user_namespaces": "0" }, /sysctl user.max_user_namespaces=/],
    ["linux", true, {}, /container/],
    ["gvisor", true, {}, /gVisor/],
    ["other", false, {}, /virtual machine/],
  ])("on namespaces fits %s, container %s, with %j", (kernel, isContainer, settings, remedy) => {
    expect(remedyFor("namespaces", { kernel, isContainer, sysctl: (name) => settings[name] })).toMatch(
      remedy,
    );
  });
});
