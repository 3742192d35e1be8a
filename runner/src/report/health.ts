import { printable } from "../core/text.ts";
import { formatSize } from "../core/units.ts";
import type { LanguageHealth } from "../program/self-test.ts";
import { type Capabilities, LAYERS, type Layer } from "../sandbox/capabilities.ts";
import { padRight, wrap } from "./layout.ts";
import { ink } from "./style.ts";
import { labelled } from "./submission.ts";

const PURPOSES: Readonly<Record<Layer, string>> = {
  seccomp: "no sockets, no new processes, no signals to others",
  landlock: "reads only its toolchain, writes only its scratch folder",
  namespaces: "sees no other file or process",
};

const REMEDIES: Readonly<Record<Layer, string>> = {
  seccomp: "needs Linux 5.3 or later",
  landlock: "needs Linux 5.13 or later, with landlock in its lsm= boot option",
  namespaces: "needs user namespaces; on Ubuntu 24.04, sysctl kernel.apparmor_restrict_unprivileged_userns=0",
};

const NAME_WIDTH = 12;
const STATUS_WIDTH = 9;

function row(name: string, status: string, text: string): string[] {
  const colour = status === "ok" ? ink.green : status === "broken" ? ink.red : ink.yellow;
  return wrap(
    `  ${padRight(name, NAME_WIDTH)}${padRight(colour(status), STATUS_WIDTH)}${printable(text)}`,
    " ".repeat(2 + NAME_WIDTH + STATUS_WIDTH),
  );
}

function layerRow(layer: Layer, { layers, missing }: Capabilities): string[] {
  if (layers.includes(layer)) return row(layer, "ok", PURPOSES[layer]);
  if (process.env.GRADE_SANDBOX_DISABLE?.includes(layer))
    return row(layer, "off", "turned off by GRADE_SANDBOX_DISABLE");
  return row(layer, "missing", `${REMEDIES[layer]} (${missing[layer]})`);
}

export function renderHealth(
  capabilities: Capabilities,
  weakness: string | undefined,
  languages: readonly LanguageHealth[],
  cache: string,
): string[] {
  const { maxStackBytes } = capabilities;
  return [
    ink.bold("sandbox"),
    ...LAYERS.flatMap((layer) => layerRow(layer, capabilities)),
    ...(maxStackBytes
      ? row("stack", "capped", `at ${formatSize(maxStackBytes)}; raise the hard limit (ulimit -Hs)`)
      : []),
    ...(weakness
      ? labelled("nothing will be judged without --no-sandbox", weakness)
      : [ink.bold("languages")]),
    ...languages.flatMap(({ language, status, message }) => row(language, status, message)),
    ...labelled("cache", cache),
  ];
}
