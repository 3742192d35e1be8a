import { chmodSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { lacks } from "../support/tools.ts";
import { GRADE, sumCases, Workspace } from "../support/workspace.ts";

/** Each types $LINE and a tab into the real shell, and prints the line as it then stands. */
const TYPISTS = {
  bash: String.raw`
    zmodload zsh/zpty; zpty shell bash --norc -i
    zpty -w shell 'eval "$(grade completion bash)"; bind -x "\"\C-t\": echo LINE:\$READLINE_LINE:END"; echo RE""ADY'
    zpty -r shell seen '*READY*'; zpty -w -n shell "$LINE"$'\t\C-t'
    zpty -r shell seen '*LINE:grade*:END*'; print -r -- $seen`,
  zsh: String.raw`
    zmodload zsh/zpty; zpty shell zsh -f -i
    zpty -w shell 'autoload compinit; compinit -uD; eval "$(grade completion zsh)"'
    zpty -w shell 'show() { zle -M "LINE:$BUFFER:END" }; zle -N show; bindkey "^T" show; echo RE""ADY'
    zpty -r shell seen '*READY*'; zpty -w -n shell "$LINE"$'\t\C-t'
    zpty -r shell seen '*LINE:grade*:END*'; print -r -- $seen`,
  fish: `
    word=$(fish --no-config -c 'grade completion fish | source; complete -C $LINE' | cut -f1)
    printf 'LINE:%s %q:END' "$(sed 's/ [^ ]*$//' <<<$LINE)" "$word"`,
};

function workspace() {
  const own = new Workspace({
    ...sumCases(1, "problems/two sums"),
    ...sumCases(1, "problems/x$(touch ran)"),
    "my file.cpp": "",
    "bin/grade": `#!/bin/sh\nexec '${process.execPath}' '${GRADE}' "$@"\n`,
  });
  chmodSync(own.path("bin/grade"), 0o755);
  return own;
}

describe.for(Object.keys(TYPISTS))("completion in %s", (shell) => {
  it.skipIf(lacks("zsh", shell)).for([
    ["grade str", "grade stress"],
    ["grade help ver", "grade help verify"],
    ["grade my", "grade my\\ file.cpp"],
    ["grade a.cpp --fail", "grade a.cpp --fail-fast"],
    ["grade stress a.cpp --ag", "grade stress a.cpp --against"],
    ["grade a.cpp --rules=no", "grade a.cpp --rules=noip"],
    ["grade a.cpp --lang pas", "grade a.cpp --lang pascal"],
    ["grade gen -p tw", "grade gen -p two\\ sums"],
    ["grade gen -p x", "grade gen -p x\\$\\(touch\\ ran\\)"],
  ])("makes %j into %j", async ([typed, completed]) => {
    const own = workspace();
    const env = {
      LINE: typed,
      PATH: `${own.path("bin")}:${process.env.PATH}`,
      HOME: own.root,
      TERM: "vt100",
    };
    const { stdout } = await execa("zsh", ["-fc", TYPISTS[shell]], { cwd: own.root, env, timeout: 60_000 });
    expect(/LINE:(grade.*?) ?:END/.exec(stripVTControlCharacters(stdout))?.[1]).toBe(completed);
    expect(own.has("ran")).toBe(false);
  });
});

it("names the shells that it knows", async () => {
  expect(await new Workspace().grade(["completion", "tcsh"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("bash, zsh, fish"),
  });
});
