// What a command prints on a terminal, as a page.
import { AnsiUp } from "ansi_up";
import type { Desk } from "../../bench/measure.ts";

const COLUMNS = 100;
const STYLE = `
  body { margin: 0; background: #1b1f27; color: #e3e7ee; }
  pre { display: inline-block; width: ${COLUMNS}ch; margin: 0; padding: 16px 20px;
        font: 14px/20px "DejaVu Sans Mono", monospace; }
  .ansi-red-fg { color: #ff7b72; }
  .ansi-green-fg { color: #6fdd8b; }
  .ansi-yellow-fg { color: #e8c15a; }
  .ansi-blue-fg { color: #79b8ff; }
  .ansi-magenta-fg { color: #d2a8ff; }
  .ansi-cyan-fg { color: #6cd5e0; }`;

/** `grade` colours only a terminal, so util-linux's `script` gives it one. Progress, on stderr, is left out. */
export async function terminalPage(desk: Desk, command: string, exitCode: number): Promise<string> {
  const onTerminal = `stty cols ${COLUMNS}; ${command} 2>/dev/null`;
  const output = await desk.run(`export -f grade; status=0
    SHELL=$BASH TERM=xterm NO_COLOR= script -qec '${onTerminal}' /dev/null || status=$?
    [[ $status == ${exitCode} ]]`);
  if (output.includes(desk.root)) throw new Error(`${command} printed a temporary path:\n${output}`);

  const converter = new AnsiUp();
  converter.use_classes = true;
  const text = converter.ansi_to_html(`\x1b[36m$\x1b[0m ${command}\n${output.replaceAll("\r", "")}`);
  return `<style>${STYLE}</style><pre>${text}</pre>`;
}
