import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { launchChromium } from "../../bench/chromium.ts";
import { lacks } from "../support/tools.ts";
import { sumCases, sumInC } from "../support/workspace.ts";
import { DIFFERENCE, HALF_RIGHT, RIGHT, school, under, WRONG } from "./support.ts";

const ATTACK = "</noscript></script><img src=x onerror=alert(1)>";
const NAME = `"'><img src=x onerror=alert(1)>\x1b`;

describe.skipIf(lacks("chromium"))("the page", () => {
  const workspace = school({
    "problems/minus/problem.ts": `export default { explain: () => ({ message: "off", details: "<b>o-o</b>" }) };`,
    ...under("class", {
      "al/sum.c": HALF_RIGHT,
      "al/minus.c": WRONG,
      "张三/sum.c": RIGHT,
      "张三/minus.c": DIFFERENCE,
      "bo/minus.c": DIFFERENCE,
      "bo/<img>.txt": "",
      [`${NAME}/sum.c`]: sumInC(`puts("${ATTACK}\\033"); fputs("${ATTACK}", stderr);`),
      [`${NAME}/minus.c`]: `#error ${ATTACK}\n`,
    }),
  });
  let browser: Browser;

  beforeAll(async () => {
    [browser] = await Promise.all([launchChromium(), workspace.grade(["class", "--html", "class.html"])]);
  });
  afterAll(() => browser.close());

  /** `troubles` gathers errors, refusals by the page's own policy, and requests for anything else. */
  async function open(options = {}, path = workspace.path("class.html")) {
    const page = await browser.newPage(options);
    const [url, troubles] = [pathToFileURL(path).href, []];
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => request.url() === url || troubles.push(request.url()));
    await page.goto(url);
    const names = () => page.locator("#ranking tbody th:visible").allTextContents();
    return { page, troubles, names };
  }

  it("ranks, sorts, searches and opens a submission, by keyboard alone", async () => {
    const { page, troubles, names } = await open();
    const shownName = NAME.replace("\x1b", "\\x1b");
    expect(await names()).toEqual(["张三", "bo", "al", shownName]);
    await page.getByRole("button", { name: "sum" }).press("Enter");
    expect(await names()).toEqual(["张三", "al", shownName, "bo"]);
    await page.keyboard.press("Enter");
    expect(await names()).toEqual(["bo", shownName, "al", "张三"]);
    await page.getByRole("searchbox").fill("BO");
    expect(await names()).toEqual(["bo"]);
    await page.getByRole("searchbox").fill("");

    const link = page.locator('#ranking [data-name="al"] a').first();
    await link.press("Enter");
    const dialog = page.getByRole("dialog");
    await dialog.waitFor();
    expect(await dialog.locator("mark").allTextContents()).toEqual(["3", "107"]);
    for (const text of ["<b>o-o</b>", "b += 100;", "of 1 s"])
      expect(await dialog.innerText()).toContain(text);
    await page.keyboard.press("Escape");
    await page.waitForURL((url) => url.hash === "");
    expect(await link.evaluate((element) => element === document.activeElement)).toBe(true);
    expect(troubles).toEqual([]);
  });

  it("charts the totals, and counts who failed each case, in words as well as colours", async () => {
    const { page } = await open();
    const bars = await page.locator(".histogram b").evaluateAll((all) => all.map((bar) => bar.dataset.count));
    expect(bars).toEqual(["1", "", "1", "", "", "1", "", "", "", "", "1"]);
    const grid = page.getByRole("region", { name: "Cases of sum" });
    expect(await grid.locator(".failures td").allTextContents()).toEqual(["1", "1", "2", "2"]);
    expect(await grid.locator('[data-name="al"] td').allTextContents()).toEqual(["+", "+", "W", "W"]);
  });

  it("shows markup and control codes from a student as text", async () => {
    const { page, troubles } = await open();
    for (const [index, place] of ["figure:has-text('Compiler')", "mark.WA"].entries()) {
      await page.locator("#ranking tbody tr").last().getByRole("link").nth(index).click();
      expect(await page.locator(`dialog[open] ${place}`).innerText()).toContain(ATTACK);
      expect(await page.locator("dialog .listing").innerText()).toContain(ATTACK);
      expect(await page.locator("img").count()).toBe(0);
      await page.goBack();
    }
    expect(workspace.read("class.html")).not.toContain("\x1b");
    expect(troubles).toEqual([]);
  });

  it("fits a phone, follows the dark theme, and can be read without scripts", async () => {
    const { page } = await open({ viewport: { width: 360, height: 700 }, colorScheme: "dark" });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const dark = await background();
    await page.emulateMedia({ colorScheme: "light" });
    expect(await background()).not.toBe(dark);
    const plain = await open({ javaScriptEnabled: false });
    expect(await plain.page.locator(".submission:visible").count()).toBe(7);
  });

  it("is the same from stored results", async () => {
    await workspace.grade(["report", "--html", "stored.html"]);
    expect(workspace.read("stored.html")).toBe(workspace.read("class.html"));
  });

  it("builds a large grid when it is unfolded", async () => {
    const students = Array.from({ length: 51 }, (_, index) => [`class/s${index}/sum.c`, WRONG]);
    const large = school({ ...sumCases(100, "problems/sum"), ...Object.fromEntries(students) });
    await large.grade(["class", "--fail-fast", "--html", "class.html"]);
    const { page } = await open({}, large.path("class.html"));
    expect(await page.locator(".grid").count()).toBe(0);
    await page.getByText("Cases of sum").click();
    expect(await page.locator(".failures td").first().innerText()).toBe("51");
  });

  it("shows a single submission at once", async () => {
    const alone = school({ "sum.c": HALF_RIGHT });
    await alone.grade(["sum.c", "--html", "one.html"]);
    const { page, troubles } = await open({}, alone.path("one.html"));
    expect(await page.locator("main").innerText()).toMatch(/wrong answer.*50 of 100.*if \(a > 2\) b\+\+;/s);
    expect(troubles).toEqual([]);
  });
});
