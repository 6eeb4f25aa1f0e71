import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { CHROMIUM_ONLY, PUZZLE, fixture, test, xdoku } from "./fixtures.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a 16x16 is pasted and solved in its own symbols", async ({ app, page }) => {
  const text = fixture("cases/16x16-hex-zero-is-a-digit.txt").trim();
  await page.goto("/");
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await app.type(1, 1, "ControlOrMeta+v");
  await expect(app.heading).toHaveText("Exactly one solution");
  await app.press("Play", "Solve");
  await expect(app.heading).toHaveText("Solved");
  await page.reload();
  await app.shows(xdoku("solve", text));
});

test("a framed grid, a Sukaku and a jigsaw open, and survive a reload", async ({ app, page }) => {
  await page.goto("/");
  await app.open(fixture("formats/simple-sudoku-framed.ss"));
  await app.shows(PUZZLE);
  const jigsaw = "puzzle,regions\n..1.1...........,AAABACBBCCDBCDDD\n";
  for (const [text, heading] of [
    [`12..${"1234".repeat(15)}`, "144 solutions"],
    [jigsaw, "1 clash"],
  ]) {
    await app.open(text);
    await expect(app.heading).toHaveText(heading);
    await page.reload();
    await expect(app.heading).toHaveText(heading);
  }
});

test("a record opens under its own rules", async ({ app, page }) => {
  /** @param {object} rules */
  const record = (rules) => JSON.stringify({ puzzle: `1${".".repeat(15)}`, rules });
  await page.goto("/");
  await app.open(record({ diagonals: true }));
  await expect(app.heading).toHaveText("12 solutions");
  await app.open(record({ disjoint_groups: true }));
  await expect(app.heading).toHaveText("42 solutions");
});

test("pasted markup is shown as text, and text that is no puzzle says why", async ({
  app,
  page,
}) => {
  const message = page.getByRole("dialog").getByRole("alert");
  await app.visit(PUZZLE, "play");
  await app.open(`a <b>title</b> <img src=x>\n${PUZZLE}`);
  await expect(app.remark).toContainText("<b>title</b> <img src=x>");
  await expect(page.locator("b, img[src=x]")).toHaveCount(0);
  await app.open(PUZZLE.slice(2));
  await expect(message).toContainText("79 cells, expected 81");
  await page
    .getByRole("dialog")
    .getByRole("textbox")
    .evaluate((box) => Object.assign(box, { hidden: true, value: ".".repeat(2e6) }));
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await expect(message).toContainText("larger than");
  await app.shows(PUZZLE);
});

test("each example has one solution, and the grade that it is named for", async ({ app, page }) => {
  await page.goto("/");
  const examples = page.locator("#examples button");
  await expect(examples).toHaveCount(9);
  for (const example of await examples.all()) {
    await app.press("Open");
    const grade = (await example.innerText()).toLowerCase().match(/easy|medium|hard|diabolical/);
    await example.click();
    await app.press("Create");
    await expect(app.heading).toHaveText("Exactly one solution");
    if (grade) await expect(app.status).toContainText(`· ${grade[0]}`);
  }
});

test(
  "the puzzle is copied as text and as a link, and downloaded as a PDF",
  CHROMIUM_ONLY,
  async ({ app, page }) => {
    const clipboard = () => app.clipboard();
    await app.visit(PUZZLE, "play");
    await app.press("Export", "Copy line");
    await expect.poll(clipboard).toBe(PUZZLE);
    await app.press("Copy grid");
    await expect.poll(clipboard).toContain("| . . 3 | . . 8 | . . . |");
    await app.press("Copy link");
    await expect.poll(clipboard).toBe(page.url());
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      app.press("Download PDF"),
    ]);
    expect(download.suggestedFilename()).toBe("sudoku-9x9.pdf");
    expect(await readFile(await download.path(), "latin1")).toMatch(/^%PDF/);
  },
);

test("a box shape that is only assumed is named", async ({ app }) => {
  await app.visit(".".repeat(36), "create", "3x2");
  await app.open("5....1.2.......6.43.6.......4.1....2");
  await expect(app.remark).toContainText("3 × 2 boxes");
  await app.open(".21..2..3.......1..5..32.");
  await expect(app.remark).toContainText("no boxes");
  await expect(app.heading).toHaveText("Exactly one solution");
});

test("exported text keeps regions and diagonals, and the page's own link can be opened", async ({
  app,
  page,
}) => {
  await page.goto(
    `/#box=2x2&diagonals=1&regions=1112122233443344&givens=1${".".repeat(15)}&mode=create`,
  );
  const heading = xdoku(
    "count",
    "--diagonals",
    "--regions",
    "AAABABBBCCDDCCDD",
    "1".padEnd(16, "."),
  );
  for (const form of ["line", "f-puzzles", "link"]) {
    await app.press("Export");
    await expect(page.getByRole("dialog")).toContainText("A grid cannot hold these rules");
    await app.press(`Copy ${form}`, "Close");
    await app.visit(PUZZLE, "play");
    await app.open(await app.clipboard());
    await expect(app.status).toContainText("4 × 4 · jigsaw · diagonals · 1 clue");
    await expect(app.heading).toContainText(heading === "0" ? "No solution" : heading);
  }
});

test("no message names an option of the command line", async ({ app, page }) => {
  await page.goto("/");
  await app.open(`${PUZZLE.slice(1)}z`);
  const message = page.getByRole("dialog").getByRole("alert");
  await expect(message).toContainText(/z/i);
  await expect(message).not.toContainText(/alphabet|option|--/);
});
