import { type Browser, chromium } from "playwright-core";
import { findExecutable } from "../src/host/executables.ts";

/** Even without a window, Chromium prepares its own interface for each new page, at a third of the cost. */
const UNSEEN_FEATURES = [
  "SpareRendererForSitePerProcess,PreloadTopChromeWebUI,InitialWebUI",
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton",
].join();

/** The Chromium on PATH. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findExecutable(["chromium"]);
  if (!executablePath) throw new Error("chromium is not on PATH; install it to open the report page");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", `--disable-features=${UNSEEN_FEATURES}`],
  });
}
