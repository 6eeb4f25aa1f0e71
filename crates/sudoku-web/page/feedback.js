// What the page finds out about each new board without being asked, the quickest things first.

/** @import { Puzzle } from "./model/puzzle.js" */
/** @import { Findings } from "./store.js" */
import { ask } from "./api.js";
import { abandonErrands, errand } from "./errands.js";
import { sideOf } from "./model/puzzle.js";
import { asPlayed } from "./model/sheet.js";
import { events, state, update } from "./store.js";

const MOST_SOLUTIONS = 1000;

/** Findings that come within this many milliseconds are shown together. */
const GATHERING_TIME = 60;

/** The findings about the board that is showing. The state's may be a moment behind. @type {Findings} */
let findings = {};

/** @type {number | undefined} */
let gathering;

export const freshFindings = () => findings;

export function startFeedback() {
  events.addEventListener("board", examineBoard);
  events.addEventListener("change", () => {
    if (gathering !== undefined && !state.waitingFor.length) publish();
  });
}

function examineBoard() {
  abandonErrands();
  clearTimeout(gathering);
  gathering = setTimeout(publish, GATHERING_TIME);
  findings = {};
  const { sheet, mode } = state;
  if (mode === "create") examineClues(sheet.puzzle);
  else if (mode === "play") examineEntries(asPlayed(sheet));
  else explain(sheet.puzzle);
}

function publish() {
  clearTimeout(gathering);
  gathering = undefined;
  update({ findings });
}

/** @param {Findings} news */
function found(news) {
  findings = { ...findings, ...news };
  if (gathering === undefined) publish();
}

/** @param {Puzzle} puzzle */
function examineClues(puzzle) {
  // On a large board, counting can take far longer than the verdict.
  const limit = sideOf(puzzle) <= 9 ? MOST_SOLUTIONS : 2;
  errand("Looking for solutions", async (signal) => {
    const solving = await ask("solve", { puzzle, limit }, signal);
    found({ solving });
    if (solving.verdict === "unique") {
      findRedundant(puzzle);
      rate(puzzle);
    } else if (solving.verdict === "multiple") {
      if (limit < MOST_SOLUTIONS) count(puzzle);
      findProspects(puzzle);
    }
  });
}

/** @param {Puzzle} puzzle */
const count = (puzzle) =>
  errand("Counting solutions", async (signal) => {
    found({ solving: await ask("solve", { puzzle, limit: MOST_SOLUTIONS }, signal) });
  });

/** @param {Puzzle} puzzle */
const findProspects = (puzzle) =>
  errand("Finding the cells that vary", async (signal) => {
    found({ prospects: await ask("prospects", { puzzle }, signal) });
  });

/** @param {Puzzle} puzzle */
const rate = (puzzle) =>
  errand("Rating", async (signal) => found({ rating: await ask("rate", { puzzle }, signal) }));

/** @param {Puzzle} puzzle */
const findRedundant = (puzzle) =>
  errand("Finding redundant clues", async (signal) => {
    found({ redundant: (await ask("redundant", { puzzle }, signal)).cells });
  });

/** @param {Puzzle} puzzle */
const examineEntries = (puzzle) =>
  errand("Looking for clashes", async (signal) =>
    found({ solving: await ask("solve", { puzzle }, signal) }),
  );

/** @param {Puzzle} puzzle */
const explain = (puzzle) =>
  errand("Finding the steps", async (signal) => {
    const solving = await ask("solve", { puzzle }, signal);
    found({ solving });
    if (solving.verdict !== "unique") return;
    const walk = { ...(await ask("explain", { puzzle }, signal)), start: puzzle.cells };
    update({ walk, step: Math.min(state.step, walk.steps.length) });
  });
