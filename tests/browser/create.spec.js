import { expect } from "@playwright/test";
import { PUZZLE, test, xdoku } from "./fixtures.js";

test("a 4x4 is created clue by clue", async ({ app, page }) => {
  await page.goto("/");
  await app.press("Create");
  await page.getByRole("combobox", { name: "Size" }).selectOption("4");
  await expect(app.heading).toHaveText("288 solutions");
  await app.cell(1, 1).click();
  await app.press("1");
  await expect(app.heading).toHaveText("72 solutions");

  await app.type(2, 2, "1");
  await expect(app.heading).toHaveText("1 clash");
  await expect(app.cellsWith("clashes")).toHaveCount(2);
  await app.press("Undo");
  await app.type(2, 3, "2");
  await expect(app.heading).toHaveText("12 solutions");

  // The first box has only r1c2 left for its 2, so a 3 there fails without clashing.
  await app.cell(1, 2).click();
  await app.keys("3");
  await expect(app.heading).toHaveText("No solution");
  await expect(app.cellsWith("clashes")).toHaveCount(0);
  await app.keys("Backspace");
  await expect(page.locator("#keypad").getByRole("button", { disabled: false })).toHaveText(["2"]);
  await expect(app.cellsWith("still varies")).toHaveCount(12);

  await app.type(3, 2, "3");
  await app.type(4, 4, "4");
  await expect(app.heading).toHaveText("Exactly one solution");
  await expect(app.status).toContainText("The puzzle is minimal");
  await app.type(1, 2, "2");
  await expect(app.cell(1, 2)).toHaveAccessibleName("Row 1, column 2, clue 2, redundant");
  await expect(app.status).toContainText("easy");
});

test("a diagonal 9x9 is created clue by clue, and finished with added clues", async ({
  app,
  page,
}) => {
  const clues = ".8....5......5.1.9...74.......1....77.......62....4.......25...9.5.6......6......";
  await app.visit(PUZZLE, "create");
  await app.press("Clear");
  await page.getByRole("checkbox", { name: "Diagonals" }).check();
  await expect(app.heading).toHaveText("At least 1,000 solutions");
  await app.type(1, 1, "5");
  await app.type(9, 9, "5");
  await expect(app.status).toContainText("diagonal)");
  await app.press("Clear");

  for (const { 0: clue, index } of clues.matchAll(/\d/g)) {
    await app.type(Math.floor(index / 9) + 1, (index % 9) + 1, clue);
  }
  await expect(app.heading).toHaveText(`${xdoku("count", "--diagonals", clues)} solutions`);
  const solutions = xdoku("count", "--list", "--diagonals", clues)
    .split("\n")
    .filter((line) => line.length === 81);
  const varying = [...clues].filter(
    (_, cell) => new Set(solutions.map((line) => line[cell])).size > 1,
  );
  await expect(app.cellsWith("still varies")).toHaveCount(varying.length);

  while ((await app.heading.textContent()) !== "Exactly one solution") {
    await app.press("Add a clue");
    await expect(app.remark).toContainText("Added");
    await app.settled();
  }
  const made = await app.line();
  expect(solutions).toContain(xdoku("solve", "--diagonals", made));
  await expect(app.status).toContainText(
    `Rating${xdoku("rate", "--diagonals", made).split(/\s/)[0]}`,
  );
});

test("every size is offered with each of its box shapes", async ({ app, page }) => {
  await app.visit(PUZZLE, "create");
  const [size, boxes] = ["Size", "Boxes"].map((name) => page.getByRole("combobox", { name }));
  await expect(size.locator("option")).toHaveCount(13);
  await size.selectOption("5");
  await expect(boxes.locator("option")).toHaveText(["None"]);
  await size.selectOption("12");
  await expect(boxes.locator("option")).toHaveText(["3 × 4", "4 × 3", "2 × 6", "6 × 2"]);
  await app.type(1, 1, "c");
  await app.type(4, 3, "c");
  await expect(app.heading).toHaveText("At least 1,000 solutions");
  await boxes.selectOption("4x3");
  await expect(app.status).toContainText("r1c1 r4c3 (C in box 1)");
});

test("a peek at the solution leaves no entries behind", async ({ app, page }) => {
  await app.visit(PUZZLE, "create");
  await app.press("Solve");
  await expect(app.cell(1, 1)).toHaveAccessibleName(/solution 4/);
  await app.type(1, 1, "7");
  await app.press("Play");
  await app.shows(`7${PUZZLE.slice(1)}`);
  await expect(page).not.toHaveURL(/entries/);
});

test("entries made for one puzzle do not outlast a change of its clues", async ({ app }) => {
  await app.visit(PUZZLE, "play");
  await app.press("Solve");
  await expect(app.heading).toHaveText("Solved");
  await app.press("Create");
  await app.type(1, 1, "7");
  await app.press("Play");
  await app.shows(`7${PUZZLE.slice(1)}`);
});

test("a digit typed after choosing a size goes to the board", async ({ app, page }) => {
  await app.visit(PUZZLE, "create");
  const size = page.getByRole("combobox", { name: "Size" });
  await size.focus();
  await size.selectOption("6");
  await app.keys("4");
  await app.shows("4".padEnd(36, "."));
});

test("a clue outside its cell's candidates is named as the cause", async ({ app, page }) => {
  await page.goto("/");
  await app.open(`12..${"1234".repeat(15)}`);
  await expect(app.heading).toHaveText("144 solutions");
  await app.type(1, 1, "3");
  await expect(app.status).toContainText("r1c1 (3 is not among its candidates)");
});
