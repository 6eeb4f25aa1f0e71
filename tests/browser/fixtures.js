// A server for each worker, and the page as a person sees it.

/** @import { Page } from "@playwright/test" */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

const XDOKU =
  process.env.XDOKU ?? fileURLToPath(new URL("../../target/debug/xdoku", import.meta.url));

export const PUZZLE =
  "..3..8....6..59...1......64.5.834...6.4.2....9...........1...8.....961.57.....6..";
export const SOLUTION =
  "473618259862459371195372864251834796634927518987561432526143987348796125719285643";

/** For a test that taps, downloads or watches a request fail, which Playwright cannot do in a stock Firefox. */
export const CHROMIUM_ONLY = { tag: "@chromium" };

/** What the command line says, by way of a second opinion. @param {...string} args */
export const xdoku = (...args) => spawnSync(XDOKU, args, { encoding: "utf8" }).stdout.trim();

/** @param {string} name */
export const fixture = (name) =>
  readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** @param {import("@playwright/test").Locator} target @returns {Promise<[number, number]>} */
export async function centreOf(target) {
  const box = await target.boundingBox();
  if (!box) throw new Error(`${target} is not shown`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

class App {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.status = page.getByRole("status");
    this.heading = this.status.getByRole("heading");
    this.remark = page.locator("#remark");
  }

  /** @param {string} givens @param {string} mode @param {string} [box] */
  async visit(givens, mode, box = "3x3") {
    await this.page.goto(`/#box=${box}&givens=${givens}&mode=${mode}`);
  }

  /** @param {number} row @param {number} column */
  cell(row, column) {
    return this.page.locator(`[role=gridcell][aria-label^="Row ${row}, column ${column},"]`);
  }

  /** The cells whose label for screen readers has these words. @param {string} words */
  cellsWith(words) {
    return this.page.locator(`[role=gridcell][aria-label*="${words}"]`);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {...string} names */
  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  /** @param {...string} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @param {number} row @param {number} column @param {...string} keys */
  async type(row, column, ...keys) {
    await this.cell(row, column).focus();
    await this.keys(...keys);
  }

  /** Opens a puzzle through the dialog. @param {string} text */
  async open(text) {
    const dialog = this.page.getByRole("dialog");
    if (!(await dialog.isVisible())) await this.press("Open");
    await dialog.getByRole("textbox").fill(text);
    await dialog.getByRole("button", { name: "Open" }).click();
  }

  /** @param {Record<string, string>} choices */
  async generate(choices) {
    await this.press("Generate");
    const dialog = this.page.getByRole("dialog");
    for (const [name, label] of Object.entries(choices)) {
      await dialog.getByRole("combobox", { name }).selectOption({ label });
    }
    await dialog.getByRole("button", { name: "Generate" }).click();
  }

  /** The board as one line, from the cells' labels. */
  line() {
    return this.page
      .locator("[role=gridcell]")
      .evaluateAll((cells) =>
        cells.map((cell) => cell.ariaLabel?.match(/(?:clue|entry) (\w)/)?.[1] ?? ".").join(""),
      );
  }

  /** @param {string} line */
  async shows(line) {
    await expect.poll(() => this.line()).toBe(line);
  }

  /** @param {string} name */
  async chooseTool(name) {
    await this.page.getByRole("combobox", { name: "Draw" }).selectOption(name);
  }

  /** Where a cell's centre is on the screen. @param {number} row @param {number} column */
  async centreOf(row, column) {
    return centreOf(this.cell(row, column));
  }

  /** Drags the mouse through some cells, each a row and a column. @param {...[number, number]} cells */
  async drag(...cells) {
    for (const [index, cell] of cells.entries()) {
      await this.page.mouse.move(...(await this.centreOf(...cell)), { steps: 5 });
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async settled() {
    await expect(this.page.locator("#card")).toHaveAttribute("data-waiting", "false");
  }
}

/** @type {Parameters<typeof base.extend<{ app: App }, { address: string }>>[0]} */
const fixtures = {
  address: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from its pattern.
    async ({}, use) => {
      const server = spawn(XDOKU, ["serve", "--quiet", "--port", "0"], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      const [address] = await once(createInterface(server.stdout), "line");
      await use(address);
      server.kill();
    },
    { scope: "worker" },
  ],
  baseURL: ({ address }, use) => use(address),
  app: async ({ page, address }, use) => {
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
    await use(new App(page));
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);
