import { mapConcurrently } from "../../core/async.ts";
import { cacheFolder } from "../../host/cache.ts";
import { testLanguage } from "../../judge/self-test.ts";
import { cppStandards } from "../../language/c-family.ts";
import { print, printJson, status } from "../../report/console.ts";
import { renderHealth } from "../../report/health.ts";
import { describeWeakness } from "../../sandbox/capabilities.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../options.ts";
import { inSession } from "../session.ts";

/** A language that is not installed is no fault. A missing sandbox or a broken toolchain is. */
export function run(options: CommonOptions): Promise<ExitCode> {
  return inSession(options, async ({ machine }) => {
    const capabilities = await machine.sandbox.probe();
    const weakness = options.sandbox === false ? undefined : describeWeakness(capabilities);
    const toTest = weakness ? [] : machine.languages.filter((language) => !cppStandards.includes(language));
    const languages = await mapConcurrently(toTest, machine.sandbox.jobs, (language) => {
      status(`testing ${language.name}`);
      return testLanguage(machine, language);
    });
    const ok = !weakness && languages.every((health) => health.status !== "broken");
    if (options.json)
      printJson({
        ok,
        sandbox: capabilities.layers,
        message: weakness ?? "",
        languages,
        cache: cacheFolder(),
      });
    else print(renderHealth(capabilities, weakness, languages, cacheFolder()));
    return ok ? EXIT.ok : EXIT.judgeError;
  });
}
