// What the page finds out about each new board without being asked, the quickest things first.

/** @import { Routes } from "./api.js" */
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
  else if (mode === "play") findSolutions("Looking for clashes", { puzzle: asPlayed(game) });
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
      const label = "Finding redundant clues";
      findOut(label, "redundant", puzzle, ({ cells }) => ({ redundant: cells }));
      findOut("Rating", "rate", puzzle, (rating) => ({ rating }));
    } else if (solving.verdict === "multiple") {
      if (limit < MAX_SOLUTIONS)
        findSolutions("Counting solutions", { puzzle, limit: MAX_SOLUTIONS });
      findOut("Finding the cells that vary", "prospects", puzzle, (prospects) => ({ prospects }));
    }
  });
}

/**
 * @template {"prospects" | "rate" | "redundant"} Route
 * @param {string} label @param {Route} route @param {Puzzle} puzzle
 * @param {(reply: Routes[Route][1]) => Findings} findingsIn
 */
const findOut = (label, route, puzzle, findingsIn) =>
  request(label, async (signal) => record(findingsIn(await ask(route, { puzzle }, signal))));

/** @param {string} label @param {Routes["solve"][0]} fields */
const findSolutions = (label, fields) =>
  request(label, async (signal) => record({ solving: await ask("solve", fields, signal) }));

/** @param {Puzzle} puzzle */
const explain = (puzzle) =>
  request("Finding the steps", async (signal) => {
    const solving = await ask("solve", { puzzle }, signal);
    record({ solving });
    if (solving.verdict !== "unique") return;
    const replay = await ask("explain", { puzzle }, signal);
    update({ replay, step: Math.min(state.step, replay.steps.length) });
  });
