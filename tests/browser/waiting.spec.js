/** @import { Page } from "@playwright/test" */
import { expect } from "@playwright/test";
import { CHROMIUM_ONLY, PUZZLE, test } from "./fixtures.js";

/**
 * Holds back the reply to the next request for a route, in a way that aborting does not undo.
 * @param {Page} page
 * @param {string} route
 */
async function holdNextReply(page, route) {
  const hold = await page.evaluateHandle((ending) => {
    const real = fetch;
    const held = { release: () => Promise.resolve(), hasArrived: false };
    window.fetch = async (url, options) => {
      if (!String(url).endsWith(ending)) return real(url, options);
      window.fetch = real;
      const reply = await (await real(url, { ...options, signal: null })).json();
      return new Promise((resolve) => {
        held.hasArrived = true;
        held.release = () => {
          resolve(Object.assign(new Response(), { json: async () => reply }));
          return new Promise((done) => setTimeout(done));
        };
      });
    };
    return held;
  }, route);
  return {
    arrival: () => expect.poll(() => hold.evaluate((held) => held.hasArrived)).toBe(true),
    release: () => hold.evaluate((held) => held.release()),
  };
}

test("a late count does not overwrite that of a newer board", async ({ app, page }) => {
  await app.visit(".".repeat(16), "create", "2x2");
  await app.settled();
  const late = await holdNextReply(page, "solve");
  await app.type(1, 1, "1");
  await late.arrival();
  await app.type(1, 2, "2");
  await expect(app.heading).toHaveText("24 solutions");
  await late.release();
  expect(await app.heading.textContent()).toBe("24 solutions");
});

test("a late puzzle does not overwrite a board that was edited meanwhile", async ({
  app,
  page,
}) => {
  await app.visit(PUZZLE, "play");
  const late = await holdNextReply(page, "generate");
  await app.generate({});
  await late.arrival();
  await app.type(1, 1, "4");
  await late.release();
  expect(await app.line()).toBe(`4${PUZZLE.slice(1)}`);
  await expect(app.remark).toContainText("no new puzzle was made");
});

test("an order outlasts a change of mode, and Export waits for its puzzle", async ({
  app,
  page,
}) => {
  await app.visit(PUZZLE, "play");
  const late = await holdNextReply(page, "generate");
  await app.generate({ Size: "4 × 4" });
  await late.arrival();
  await app.press("Create", "Export");
  for (const name of ["Copy line", "Copy link"]) await expect(app.button(name)).toBeDisabled();
  await late.release();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(/^(.*\n){6}.*$/);
  expect(await app.line()).toHaveLength(16);
});

test(
  "a slow rating holds nothing up, and can be cancelled and tried again",
  CHROMIUM_ONLY,
  async ({ app, page }) => {
    await page.route("**/rate", () => {}, { times: 1 });
    await app.visit(PUZZLE, "create");
    await expect(app.heading).toHaveText("Exactly one solution");
    await expect(app.status).toContainText("RatingWorking…");
    const hangUp = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/rate"));
    await app.press("Cancel");
    await hangUp;
    await expect(app.status).toContainText("RatingNot known");
    await app.press("Try again");
    await expect(app.status).toContainText(/Rating\d\.\d/);
  },
);

test("what time left undecided is said to be so", async ({ app, page }) => {
  const json = { possible: Array(16).fill([1]), undecided: Array(16).fill([2, 3]), clue: null };
  await page.route("**/prospects", (route) => route.fulfill({ json }));
  await app.visit(".".repeat(16), "create", "2x2");
  await expect(app.status).toContainText("Time ran out");
  await expect(app.cellsWith("not known whether it varies")).toHaveCount(16);
  await expect(app.button("2, not checked")).toBeEnabled();
});

test("a server that has gone is reported", async ({ app, page }) => {
  await page.route("**/api/**", (route) => route.abort());
  await app.visit(PUZZLE, "create");
  await expect(app.remark).toContainText("The server did not answer");
  await app.shows(PUZZLE);
});
