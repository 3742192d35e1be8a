// Draws docs/pictures from real runs of the built command: npm run pictures
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { launchChromium } from "../../bench/chromium.ts";
import { Desk } from "../../bench/measure.ts";
import { PACKAGE_ROOT } from "../../src/host/paths.ts";
import { CONTEST_YAML, exampleSource, HAND_INS } from "./sample-class.ts";
import { terminalPage } from "./terminal.ts";

const VIEWPORT = { width: 960, height: 712 };

const pathOf = (name: string): string => join(PACKAGE_ROOT, "docs/pictures", `${name}.png`);

async function drawTerminal(page: Page, name: string, html: string): Promise<void> {
  await page.setContent(html);
  await page.locator("pre").screenshot({ path: pathOf(name) });
}

async function drawJudging(page: Page): Promise<void> {
  // With a results folder, the report names the saved output by a relative path.
  const desk = new Desk().write({
    "mayan.cpp": exampleSource("mayan/wa/accepts-early-clear.cpp"),
    "results/.keep": "",
  });
  await drawTerminal(page, "judge", await terminalPage(desk, "grade mayan.cpp", 1));
}

async function drawVerifying(page: Page): Promise<void> {
  const desk = new Desk();
  await desk.run("grade new pair --lang cpp; grade gen");
  await drawTerminal(page, "verify", await terminalPage(desk, "grade verify -p pair", 0));
}

async function drawClassReport(page: Page): Promise<void> {
  const desk = new Desk().write({ "class/contest.yaml": CONTEST_YAML });
  for (const { student, name, source } of HAND_INS) desk.write({ [`class/${student}/${name}`]: source });
  await desk.run("grade class --all --html report.html || [[ $? == 1 ]]");
  await page.goto(pathToFileURL(join(desk.root, "report.html")).href);
  await page.screenshot({ path: pathOf("class-report") });
}

const browser = await launchChromium();
try {
  for (const draw of [drawJudging, drawVerifying, drawClassReport])
    await draw(await browser.newPage({ viewport: VIEWPORT, deviceScaleFactor: 1.25, locale: "en-GB" }));
} finally {
  await browser.close();
}
