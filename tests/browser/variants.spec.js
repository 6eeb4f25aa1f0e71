import { expect } from "@playwright/test";
import { CHROMIUM_ONLY, fixture, test, xdoku } from "./fixtures.js";

const EMPTY = ".".repeat(16);
const PUZZLE = ".Shape~4x4.~R3C1_2~R4C4_1.Cage~3~R1C1~R1C2.Thermo~R1C3~R1C4.Thermo~R2C1~R2C2";

test("a killer opens from every notation, with its cages drawn", async ({ app, page }) => {
  const lines = fixture("variants/killer-in-every-notation.txt").trim().split("\n");
  const cages = lines[0].split(".Cage").length - 1;
  for (const line of lines) {
    await app.visit(EMPTY, "create", "2x2");
    await app.open(line);
    await expect(app.heading).toHaveText("Exactly one solution");
    await expect(page.locator("#over-grid text")).toHaveCount(cages);
  }
  await expect(app.status).toContainText("Digits in a dashed cage differ");
  await expect(app.status).toContainText("RatingNone under these rules");
});

test("Play marks a broken rule, and says why there is no hint", async ({ app }) => {
  await app.page.goto("/");
  await app.open(PUZZLE);
  await expect(app.heading).toHaveText("Exactly one solution");
  await app.press("Play", "Hint");
  await expect(app.remark).toContainText("do not know the rule cage");
  await app.type(1, 3, "4", "ArrowRight", "3");
  await expect(app.status).toContainText("r1c3 r1c4 (thermo)");
  await expect(app.cellsWith("clashes")).toHaveCount(2);
  await app.press("Explain");
  await expect(app.heading).toHaveText("No explanation");
});

test("a cage, a line and a dot are drawn by mouse, and undone", async ({ app }) => {
  await app.visit(EMPTY, "create", "2x2");
  await app.chooseTool("Cage");
  await app.drag([1, 1], [1, 2]);
  await app.keys("3", "Enter");
  await expect(app.heading).toHaveText("48 solutions");
  await expect(app.cell(1, 1)).toHaveAccessibleName(/cage 3 on r1c1 r1c2, blank, can be 1 2/);
  await app.chooseTool("Thermometer");
  await app.drag([4, 1], [3, 2], [3, 3]);
  const drawn = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R4C1~R3C2~R3C3";
  await expect(app.heading).toContainText(`${xdoku("count", drawn)} solution`);
  await app.chooseTool("Black dot");
  await app.drag([4, 3], [4, 4]);
  await expect(app.cellsWith("ratio on r4c3 r4c4")).toHaveCount(2);
  await app.chooseTool("Remove a mark");
  await app.cell(3, 2).click();
  await expect(app.cellsWith("thermo")).toHaveCount(0);
  await app.press("Undo", "Undo", "Undo");
  await expect(app.heading).toHaveText("48 solutions");
});

test("lines and regions are drawn by keyboard", async ({ app }) => {
  await app.visit(EMPTY, "create", "2x2");
  await app.chooseTool("Arrow");
  await app.type(1, 1, "Shift+ArrowRight", "ArrowDown", "ArrowRight", "Space", "Enter");
  await expect(app.cellsWith("arrow on r1c1 r1c2 r2c3")).toHaveCount(3);
  await app.keys("ControlOrMeta+z");
  await app.chooseTool("Region");
  await app.type(1, 2, "Shift+ArrowRight", "Enter");
  await expect(app.heading).toHaveText("Regions need 4 cells");
  await app.type(2, 3, "Shift+ArrowLeft", "Enter", "Escape");
  const layout = "AAABABBBCCDDCCDD";
  await expect(app.heading).toHaveText(`${xdoku("count", "--regions", layout, EMPTY)} solutions`);
  await app.type(1, 1, "1");
  await app.press("Clear");
  await expect(app.cell(1, 3)).toHaveAccessibleName(/region 1, blank/);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 720 } });

  test(
    "a cage is drawn by taps, and a line by a finger's drag",
    CHROMIUM_ONLY,
    async ({ app, page }) => {
      await app.visit(EMPTY, "create", "2x2");
      await app.chooseTool("Cage");
      for (const column of [1, 2]) await app.cell(1, column).tap();
      await page.getByRole("textbox", { name: "Sum" }).fill("3");
      await app.button("Done").tap();
      await expect(app.heading).toHaveText("48 solutions");
      await app.chooseTool("Renban");
      const screen = await page.context().newCDPSession(page);
      for (const [index, type] of /** @type {const} */ ([
        "touchStart",
        "touchMove",
        "touchMove",
      ]).entries()) {
        const [x, y] = await app.centreOf(2 + index, 4);
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
      }
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await expect(app.cellsWith("renban on r2c4 r3c4 r4c4")).toHaveCount(3);
    },
  );
});

test("a rule for the whole board is switched on, and kept by the address and Export", async ({
  app,
  page,
}) => {
  await app.visit(EMPTY, "create", "2x2");
  await app.press("Rules");
  await page.getByRole("dialog").getByRole("checkbox", { name: "Anti-knight" }).check();
  await app.keys("Escape");
  await expect(app.heading).toHaveText("24 solutions");
  await page.reload();
  await expect(app.heading).toHaveText("24 solutions");
  await app.press("Export");
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(".Shape~4x4.AntiKnight");
  await expect(app.button("Copy grid")).toBeDisabled();
});

test("stored addresses of each version open, and one of a later version is refused", async ({
  app,
  page,
}) => {
  for (const row of fixture("addresses.tsv").trim().split("\n")) {
    const [address, heading] = row.split("\t");
    await page.goto(`/${address}`);
    await expect(app.heading).toHaveText(heading);
  }
  await page.goto(`/#box=2x2&version=3&givens=${EMPTY}&mode=play`);
  await expect(app.remark).toContainText("a later xdoku");
  await page.goto(`/#box=2x2&version=2&rules=[1&givens=${EMPTY}&mode=play`);
  await expect(app.remark).toContainText("damaged at “rules”");
});

test("a mixed variant is generated", async ({ app, page }) => {
  await app.visit(EMPTY, "play", "2x2");
  await app.press("Generate");
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("combobox", { name: "Size" }).selectOption("6");
  for (const name of ["Thermo", "Sandwich", "Jigsaw"])
    await dialog.getByRole("checkbox", { name }).check();
  await dialog.getByRole("button", { name: "Generate" }).click();
  await expect(app.status).toContainText(/outlined region.*thermometer.*between the 1 and the 6/);
  await app.press("Solve");
  await expect(app.heading).toHaveText("Solved");
});
