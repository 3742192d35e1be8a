// Which system this is, for advice that its user can type.
import { readFileSync } from "node:fs";
import { once } from "../core/async.ts";

/** Each package manager's command, and the ids in os-release of the systems that have it. */
const MANAGERS = {
  apt: { command: "apt install", systems: ["debian", "ubuntu"] },
  dnf: { command: "dnf install", systems: ["fedora", "rhel"] },
  pacman: { command: "pacman -S", systems: ["arch"] },
  zypper: { command: "zypper install", systems: ["suse", "opensuse"] },
  apk: { command: "apk add", systems: ["alpine"] },
  nix: { command: "nix-shell -p", systems: ["nixos"] },
  brew: { command: "brew install", systems: ["macos"] },
};

/** What each package manager calls a program. One that does not have it is left out. */
export type PackageNames = Partial<Record<keyof typeof MANAGERS, string>>;

export function systemIdsIn(osRelease: string): string[] {
  return [...osRelease.matchAll(/^ID(?:_LIKE)?=["']?([^"'\n]*)/gm)].flatMap(([, ids]) => ids.split(" "));
}

/** This system's id, and those of the systems that it is like: ubuntu and debian, say. */
export const systemIds: () => string[] = once(() => {
  if (process.platform === "darwin") return ["macos"];
  try {
    return systemIdsIn(readFileSync("/etc/os-release", "utf8"));
  } catch {
    return [];
  }
});

/** "install Go (dnf install golang)", or just "install Go" where the command is not known. */
export function howToInstall(what: string, names: PackageNames, ids: string[] = systemIds()): string {
  const [command] = Object.entries(MANAGERS).flatMap(([manager, { command, systems }]) => {
    const name = names[manager as keyof PackageNames];
    return name && systems.some((system) => ids.includes(system)) ? `${command} ${name}` : [];
  });
  return command ? `install ${what} (${command})` : `install ${what}`;
}
