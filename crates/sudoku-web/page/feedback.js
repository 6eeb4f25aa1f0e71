// What the page finds out about each new board without being asked, the quickest things first.

/** @import { Puzzle } from "./model/puzzle.js" */
/** @import { Findings } from "./store.js" */
import { ask } from "./api.js";
import { asPlayed } from "./model/game.js";
import { sideOf } from "./model/puzzle.js";
import { abortRequests, request } from "./requests.js";
import { events, state, update } from "./store.js";

const MAX_SOLUTIONS = 1000;

/** Findings that come within this many milliseconds are shown together. */
const BATCH_DELAY = 60;

/** The findings about the board that is showing. The state's may be a moment behind. @type {Findings} */
let findings = {};

/** @type {number | undefined} */
let batchTimer;

export const latestFindings = () => findings;

export function startFeedback() {
  events.addEventListener("board", examineBoard);
  events.addEventListener("change", () => {
    if (batchTimer !== undefined && !state.waitingFor.length) publish();
  });
}

function examineBoard() {
  abortRequests();
  clearTimeout(batchTimer);
  batchTimer = setTimeout(publish, BATCH_DELAY);
  findings = {};
  const { game, mode } = state;
  if (mode === "create") examineClues(game.puzzle);
  else if (mode === "play") examineEntries(asPlayed(game));
  else explain(game.puzzle);
}

function publish() {
  clearTimeout(batchTimer);
  batchTimer = undefined;
  update({ findings });
}

/** @param {Findings} added */
function record(added) {
  findings = { ...findings, ...added };
  if (batchTimer === undefined) publish();
}

/** @param {Puzzle} puzzle */
function examineClues(puzzle) {
  // On a large board, counting can take far longer than the verdict.
  const limit = sideOf(puzzle) <= 9 ? MAX_SOLUTIONS : 2;
  request("Looking for solutions", async (signal) => {
    const solving = await ask("solve", { puzzle, limit }, signal);
    record({ solving });
    if (solving.verdict === "unique") {
      findRedundant(puzzle);
      rate(puzzle);
    } else if (solving.verdict === "multiple") {
      if (limit < MAX_SOLUTIONS) count(puzzle);
      findProspects(puzzle);
    }
  });
}

/** @param {Puzzle} puzzle */
const count = (puzzle) =>
  request("Counting solutions", async (signal) => {
    record({ solving: await ask("solve", { puzzle, limit: MAX_SOLUTIONS }, signal) });
  });

/** @param {Puzzle} puzzle */
const findProspects = (puzzle) =>
  request("Finding the cells that vary", async (signal) => {
    record({ prospects: await ask("prospects", { puzzle }, signal) });
  });

/** @param {Puzzle} puzzle */
const rate = (puzzle) =>
  request("Rating", async (signal) => record({ rating: await ask("rate", { puzzle }, signal) }));

/** @param {Puzzle} puzzle */
const findRedundant = (puzzle) =>
  request("Finding redundant clues", async (signal) => {
    record({ redundant: (await ask("redundant", { puzzle }, signal)).cells });
  });

/** @param {Puzzle} puzzle */
const examineEntries = (puzzle) =>
  request("Looking for clashes", async (signal) =>
    record({ solving: await ask("solve", { puzzle }, signal) }),
  );

/** @param {Puzzle} puzzle */
const explain = (puzzle) =>
  request("Finding the steps", async (signal) => {
    const solving = await ask("solve", { puzzle }, signal);
    record({ solving });
    if (solving.verdict !== "unique") return;
    const replay = { ...(await ask("explain", { puzzle }, signal)), start: puzzle.cells };
    update({ replay, step: Math.min(state.step, replay.steps.length) });
  });
