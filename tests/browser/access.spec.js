/** @import { Page } from "@playwright/test" */
import { expect } from "@playwright/test";
import axe from "axe-core";
import { PUZZLE, SOLUTION, test } from "./fixtures.js";

/** @param {Page} page */
async function violations(page) {
  /** @type {axe.AxeResults} */
  const results = await page.evaluate(
    `${axe.source}; axe.run({ resultTypes: ["violations"], preload: false })`,
  );
  return results.violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
}

test("a puzzle is opened and played by keyboard alone", async ({ app, page }) => {
  /** @param {import("@playwright/test").Locator} target */
  async function tabTo(target) {
    while (!(await target.evaluate((node) => node === document.activeElement)))
      await app.keys("Tab");
  }
  await page.goto("/");
  await tabTo(app.button("Open"));
  await app.keys("Enter");
  await page.keyboard.type(".234 3.12 2143 4321");
  await app.keys("Tab", "Enter");
  await expect(app.heading).toHaveText("Exactly one solution");
  await tabTo(app.button("Play"));
  await app.keys("Space");
  await tabTo(app.cell(1, 1));
  await app.keys("1", "End", "ArrowDown", "Home", "ArrowRight");
  await expect(app.cell(2, 2)).toBeFocused();
  await app.keys("4");
  await expect(app.heading).toHaveText("Solved");
});

test("a 16x16 fits a narrow phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await app.visit(".".repeat(256), "play", "4x4");
  await expect(app.cell(16, 16)).toBeInViewport({ ratio: 1 });
  await expect(app.button("G")).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`the ${colorScheme} page passes an accessibility audit`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    for (const [givens, mode] of [
      ["11..............", "create"],
      ["1.....2..3.....4", "explain"],
    ]) {
      await app.visit(givens, mode, "2x2");
      await expect(app.heading).toHaveText(mode === "create" ? "1 clash" : /single/);
      expect(await violations(page)).toEqual([]);
    }
    await app.press("Export");
    expect(await violations(page)).toEqual([]);
  });
}

test("the chosen theme outlasts a reload", async ({ app, page }) => {
  await app.visit(PUZZLE, "play");
  await app.press("Dark theme");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("the focus goes to the board when a symbol is typed or its button hides", async ({ app }) => {
  await app.visit(PUZZLE, "play");
  await app.press("Clear");
  await app.keys("4");
  await expect(app.cell(1, 1)).toBeFocused();
  await app.press("Hint");
  await app.button("Fill it in").focus();
  await app.keys("Escape");
  await expect(app.cellsWith("Row").and(app.page.locator(":focus"))).toHaveCount(1);
});

test("a hint's cell stays in view on a short phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await app.visit(`.${SOLUTION.slice(1)}`, "play");
  await app.press("Hint");
  await expect(app.button("Fill it in")).toBeVisible();
  await expect(app.cell(1, 1)).toBeInViewport({ ratio: 0.9 });
});
