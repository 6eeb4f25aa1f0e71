import { expect } from "@playwright/test";
import { CHROMIUM_ONLY, PUZZLE, SOLUTION, centreOf, test } from "./fixtures.js";

/** Its next step is a long chain. */
const STUCK = "17......2.9.4.7.5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

for (const [name, viewport] of Object.entries({
  upright: { width: 390, height: 720 },
  sideways: { width: 720, height: 390 },
})) {
  test.describe(`on a phone held ${name}`, () => {
    test.use({ viewport, hasTouch: true });

    test("the board, the verdict and every control are on the screen", async ({ app, page }) => {
      for (const mode of ["create", "play", "explain"]) {
        await page.goto("about:blank");
        await app.visit(SOLUTION, mode);
        await expect(app.heading).toHaveText(/Solved|Exactly one solution/);
        await app.settled();
        const controls = await page.locator(":is(header, main) :is(button, select):visible").all();
        for (const part of [page.getByRole("grid"), app.heading, ...controls])
          await expect(part).toBeInViewport({ ratio: 0.99 });
      }
    });

    test("no control moves between two taps", CHROMIUM_ONLY, async ({ app, page }) => {
      await app.visit(PUZZLE, "play");
      await app.type(1, 1, "4", "ArrowRight", "3");
      await expect(app.heading).toContainText("clash");
      const [undo, hint] = [await centreOf(app.button("Undo")), await centreOf(app.button("Hint"))];
      for (const place of [undo, undo, hint, hint]) {
        await page.touchscreen.tap(...place);
        await app.settled();
      }
      await expect(app.status).toContainText("Hint 1 of");
      for (const cell of await app.cellsWith("this step").all())
        await expect(cell).toBeInViewport({ ratio: 0.99 });
      await app.keys("Escape");
      await app.shows(PUZZLE);
    });

    test("three quick taps add three clues", CHROMIUM_ONLY, async ({ app, page }) => {
      await app.visit(".".repeat(81), "create");
      const place = await centreOf(app.button("Add a clue"));
      for (let tap = 0; tap < 3; tap++) await page.touchscreen.tap(...place);
      await expect(app.cellsWith(", clue ")).toHaveCount(3);
    });
  });
}

test("the buttons of a long hint stay in the card", async ({ app, page }) => {
  await app.visit(STUCK, "play");
  await app.press("Hint");
  await expect(app.status).toContainText("Hint 1 of");
  await expect(app.status).toContainText("dynamic chains");
  const card = await page.locator("#card").boundingBox();
  const [, y] = await centreOf(page.locator("#hint-next"));
  expect(await app.status.evaluate((report) => report.scrollHeight > report.clientHeight)).toBe(
    true,
  );
  expect(y + 20).toBeLessThan((card?.y ?? 0) + (card?.height ?? 0));
});
