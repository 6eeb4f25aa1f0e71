import { expect } from "@playwright/test";
import { PUZZLE, test, xdoku } from "./fixtures.js";

const DIRECT = "......3.....9.7.41.3.4.1...8....5..91....34523...9.1...........5.672.....8.5..27.";

test("a direct step marks the candidates that its words rule out, and outlines its units", async ({
  app,
  page,
}) => {
  await page.goto(`/#box=3x3&givens=${DIRECT}&step=7&mode=explain`);
  await expect(app.heading).toContainText("direct");
  const reason = await app.status.locator(".reason").innerText();
  const [, cells] = reason.match(/is not at (.*), and only/) ?? [];
  const named = [...cells.matchAll(/r(\d)c(\d)/g)];
  await expect(app.cellsWith("step finds false")).toHaveCount(named.length);
  for (const [, row, column] of named)
    await expect(app.cell(Number(row), Number(column)).locator(".denied")).toHaveCount(1);
  expect(reason).toContain("box 2");
  // Box 2 has the fourth to the sixth column of the first three rows.
  for (const edge of ["M3 0h1", "M3 2v1", "M5 3h1"])
    await expect(page.locator("#step-units")).toHaveAttribute("d", new RegExp(edge));
});

test("words and marks agree in every step of generated puzzles", async ({ app, page }) => {
  for (const puzzle of xdoku(
    "generate",
    "--count",
    "4",
    "--seed",
    "1",
    "--difficulty",
    "diabolical",
  ).split("\n")) {
    await app.visit(puzzle, "explain");
    await expect(app.status).toContainText("Step 1 of");
    const steps = await page.evaluate(() => {
      const seen = [];
      for (
        let reason;
        (reason = document.querySelector(".reason")?.textContent);
        document.getElementById("next")?.click()
      ) {
        const marked = (kind = "") =>
          [...document.querySelectorAll(`.marks .${kind}, .cell.${kind} .symbol`)].map((mark) => {
            const [, row, column] =
              mark.closest(".cell")?.ariaLabel?.match(/Row (\d), column (\d)/) ?? [];
            return `r${row}c${column} ${mark.textContent}`;
          });
        seen.push({
          reason,
          removed: marked("removed"),
          denied: marked("denied"),
          premises: marked("premise"),
          placed: marked("placed"),
        });
      }
      return seen;
    });
    expect(steps.length).toBeGreaterThan(50);
    for (const { reason, removed, denied, premises, placed } of steps) {
      if (/leaves? the rest|no other symbol goes/.test(reason))
        expect(removed, reason).not.toEqual([]);
      if (!/^If /.test(reason)) continue;
      for (const [, cell, not, symbol] of reason.matchAll(
        /(r\dc\d) is (not )?(\d)(?= \(|, then)/g,
      )) {
        const isConcluded = placed.some((mark) => mark.startsWith(cell));
        const alike = [...removed, ...premises, ...(not ? denied : [])];
        if (!isConcluded) expect(alike, reason).toContain(`${cell} ${symbol}`);
      }
      expect(denied.filter((mark) => premises.includes(mark))).toEqual([]);
    }
    expect(steps.some(({ reason, denied }) => /^If /.test(reason) && denied.length)).toBe(true);
  }
});

test("the step outlasts a visit to Play, whose entries cannot be undone from here", async ({
  app,
}) => {
  await app.visit(PUZZLE, "explain");
  await expect(app.status).toContainText("Step 1 of");
  await app.press("Next", "Next", "Play");
  await app.type(1, 1, "4");
  await app.press("Explain");
  await expect(app.status).toContainText("Step 3 of");
  await app.keys("ControlOrMeta+z");
  await app.press("Play");
  await app.shows(`4${PUZZLE.slice(1)}`);
});

test("a double click on Hint leaves its reason to be read", async ({ app, page }) => {
  await app.visit(PUZZLE, "play");
  await app.button("Hint").dblclick({ delay: 100 });
  await expect(app.status.locator(".reason")).toBeVisible();
  await expect(page).not.toHaveURL(/entries/);
});
