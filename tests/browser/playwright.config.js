// XDOKU names the binary to test, and CHROMIUM the browser if it is not on the PATH. With FIREFOX
// set to the path of a stock Firefox, the tests drive that instead, over WebDriver BiDi.
// Playwright 1.65 and later send a command that Firefox ESR 153 does not know.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  if (!found)
    throw new Error("Chromium is not on the PATH; install it, or set CHROMIUM to its path");
  return found;
}

export default defineConfig({
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  grepInvert: process.env.FIREFOX ? /@chromium/ : [],
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...(process.env.FIREFOX && { browserName: "firefox", channel: "moz-firefox" }),
    launchOptions: { executablePath: process.env.FIREFOX ?? findChromium() },
  },
});
