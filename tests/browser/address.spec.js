import { expect } from "@playwright/test";
import { PUZZLE, test } from "./fixtures.js";

test("a reload keeps the rules, clues, entries and pencil marks", async ({ app, page }) => {
  await app.visit(".".repeat(36), "create", "3x2");
  await page.getByRole("checkbox", { name: "Diagonals" }).check();
  await app.type(1, 1, "6");
  await app.press("Play");
  await app.type(3, 2, "6", "ArrowRight", "Shift+Digit2", "Shift+Digit5");
  await page.reload();
  await expect(app.cell(1, 1)).toHaveAccessibleName(
    "Row 1, column 1, on a diagonal, clue 6, clashes",
  );
  await expect(app.cell(3, 2)).toHaveAccessibleName("Row 3, column 2, entry 6, clashes");
  await expect(app.cell(3, 3)).toHaveAccessibleName(/pencil marks 2 5$/);
});

test("a damaged address gives a message and a board that works", async ({ app, page }) => {
  await page.goto(`/#box=3x3&givens=${PUZZLE.slice(0, 40)}`);
  await expect(app.remark).toContainText("damaged at “givens”");
  await app.type(1, 1, "5");
  await expect(page).toHaveURL(/givens=5\./);
  for (const [fragment, part] of [
    ["%E0%A4%A<b>", "box"],
    [`box=3x3&givens=${PUZZLE}`, "mode"],
    [`box=3x3&givens=${PUZZLE}&entries=${PUZZLE}&mode=play`, "entries"],
    [`box=3x3&givens=${PUZZLE}&marks=1-2&mode=play`, "marks"],
    [`box=3x3&symbols=AABCDEFGH&givens=${PUZZLE}&mode=play`, "symbols"],
    ["box=99x99&givens=&mode=play", "box"],
  ]) {
    await page.goto(`/#${fragment}`);
    await expect(app.remark).toContainText(`damaged at “${part}”`);
  }
  await app.shows(`5${".".repeat(80)}`);
});

test("going back to the bare address shows the first puzzle again", async ({ app, page }) => {
  await page.goto("/");
  await expect(app.cell(9, 9)).toBeVisible();
  const first = await app.line();
  await app.visit("1".padEnd(16, "."), "create", "2x2");
  await app.shows("1".padEnd(16, "."));
  await page.goBack();
  await app.shows(first);
  await expect(app.remark).toBeEmpty();
});

test("an address that the browser ignores is offered again", async ({ app, page }) => {
  await app.visit(PUZZLE, "create");
  await page.evaluate(() => {
    history.replaceState = () => Reflect.deleteProperty(history, "replaceState");
  });
  await app.type(1, 1, "4");
  await expect(page).toHaveURL(/givens=4\./);
});
