// What the page finds out about each new board without being asked, the quickest things first.

/** @import { Routes } from "./api.js" */
/** @import { Puzzle } from "./model/puzzle.js" */
/** @import { Findings } from "./store.js" */
import { ask, isUnsupported } from "./api.js";
import { asPlayed } from "./model/game.js";
import { emptyPuzzle, sideOf, unevenRegions } from "./model/puzzle.js";
import { GENERATING, abortRequests, request } from "./requests.js";
import { events, state, update } from "./store.js";

const MAX_SOLUTIONS = 1000;

/** Findings that come within this many milliseconds are shown together. */
const BATCH_DELAY = 60;

/** The findings about the board that is showing. The state's may be a moment behind. @type {Findings} */
let findings = {};

/** @type {number | undefined} */
let batchTimer;

/** The game that was last examined. */
let examined = state.game;

/** The request for the rules' marks, which outlasts any change that leaves the rules as they are. */
let marking = { rules: "", controller: new AbortController() };

export const latestFindings = () => findings;

export function startFeedback() {
  events.addEventListener("board", examineBoard);
  events.addEventListener("change", () => {
    if (batchTimer !== undefined && !state.waitingFor.length) publish();
  });
}

function examineBoard() {
  abortRequests(state.game === examined ? GENERATING : undefined);
  examined = state.game;
  clearTimeout(batchTimer);
  batchTimer = setTimeout(publish, BATCH_DELAY);
  findings = {};
  const { game, mode } = state;
  findRuleMarks(game.puzzle);
  if (unevenRegions(game.puzzle).length) update({ findings, waitingFor: [] });
  else if (mode === "create") examineClues(game.puzzle);
  else if (mode === "play") findSolutions("Looking for clashes", { puzzle: asPlayed(game) });
  else explain(game.puzzle);
}

/** Any failure is also that of the search for solutions, which reports it. @param {Puzzle} whole */
async function findRuleMarks(whole) {
  const regions = unevenRegions(whole).length ? undefined : whole.regions;
  const puzzle = emptyPuzzle({
    box: whole.box,
    diagonals: whole.diagonals,
    regions,
    rules: whole.rules,
  });
  const rules = JSON.stringify(puzzle);
  if (rules === marking.rules) return;
  marking.controller.abort();
  marking = { rules, controller: new AbortController() };
  const { signal } = marking.controller;
  const ruleMarks = await ask("marks", { puzzle }, signal).catch(() => null);
  if (signal.aborted) return;
  if (!ruleMarks) marking.rules = "";
  update({ ruleMarks });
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
  request(label, async (signal) =>
    record(await ask(route, { puzzle }, signal).then(findingsIn, ifUnsupported)),
  );

/** @param {Error} error @returns {Findings} */
function ifUnsupported(error) {
  if (isUnsupported(error)) return { unsupported: error.message };
  throw error;
}

/** @param {string} label @param {Routes["solve"][0]} fields */
const findSolutions = (label, fields) =>
  request(label, async (signal) => record({ solving: await ask("solve", fields, signal) }));

/** @param {Puzzle} puzzle */
const explain = (puzzle) =>
  request("Finding the steps", async (signal) => {
    const solving = await ask("solve", { puzzle }, signal);
    record({ solving });
    if (solving.verdict !== "unique") return;
    await ask("explain", { puzzle }, signal).then(
      (replay) => update({ replay, step: Math.min(state.step, replay.steps.length) }),
      (error) => record(ifUnsupported(error)),
    );
  });
