// Help for the player: checks, hints, the solution, and moving through steps.

/** @import { Game } from "./model/game.js" */
import { ask, isUnsupported } from "./api.js";
import { asPlayed, withEntry, withSolution } from "./model/game.js";
import { request } from "./requests.js";
import { edit, peersOf, remark, state, update } from "./store.js";
import { cellNames, counted } from "./view/words.js";

/** In Create the solution is only shown, until the next change or the next press. */
export function solve() {
  const { game, mode } = state;
  if (state.peek) return update({ peek: null, remark: null });
  request("Solving", async (signal) => {
    const { verdict, solution } = await ask("solve", { puzzle: game.puzzle }, signal);
    if (!solution) return remark("bad", "The clues have no solution.");
    const hasChoice = verdict === "multiple" && mode === "play";
    const played = hasChoice ? await ask("solve", { puzzle: asPlayed(game) }, signal) : null;
    if (mode === "create") update({ peek: solution });
    else edit(withSolution(game, played?.solution ?? solution));
    if (verdict === "multiple")
      remark("open", "The puzzle has several solutions, and this is one.");
  });
}

export function check() {
  const { game } = state;
  request("Checking", async (signal) => {
    const fit = await reviewEntries(game, signal);
    if (!fit) return;
    if (!game.entries.some(Boolean)) remark("plain", "There are no entries to check yet.");
    else if (fit === "unique") remark("good", "Every entry so far is right.");
    else remark("open", "The entries fit, but the puzzle has several solutions.");
  });
}

/** A second press leaves the hint as it is, so that a double click skips nothing. */
export function hint() {
  const { game, mode } = state;
  if (mode !== "play" || state.replay) return;
  request("Finding a hint", async (signal) => {
    const fit = await reviewEntries(game, signal);
    if (fit === "multiple")
      remark("open", "A hint needs a puzzle with one solution, and this has several.");
    if (fit !== "unique") return;
    const replay = await ask("explain", { puzzle: asPlayed(game), hint: true }, signal).catch(
      (error) => {
        if (!isUnsupported(error)) throw error;
        remark(
          "open",
          `There is no hint, since ${error.message}. Check still finds wrong entries.`,
        );
      },
    );
    if (!replay) return;
    const placement = replay.steps.at(-1)?.places;
    if (placement) update({ replay, step: 0, selected: placement[0], remark: null, retry: null });
    else if (replay.complete) remark("plain", "The board is full.");
    else remark("plain", "Time ran out before a hint was found.");
  });
}

/**
 * The puzzle's verdict if the entries lead to a solution. If they do not, this says why.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function reviewEntries(game, signal) {
  const { puzzle, entries } = game;
  const { verdict, solution } = await ask("solve", { puzzle }, signal);
  if (!solution) return remark("bad", "The clues have no solution.");
  if (verdict === "multiple") {
    if ((await ask("solve", { puzzle: asPlayed(game) }, signal)).solution) return verdict;
    return remark("bad", "The puzzle has several solutions, and the entries fit none of them.");
  }
  const filled = [...entries.keys()].filter((cell) => entries[cell]);
  const mistakes = filled.filter((cell) => entries[cell] !== solution[cell]);
  if (!mistakes.length) return verdict;
  update({ mistakes });
  const subject = counted(mistakes.length, "entry is", "entries are");
  return remark("bad", `${subject} wrong: ${cellNames(puzzle, mistakes)}.`);
}

/** An explanation ends on the full board, and a hint on its last step. @param {number} step */
export function goToStep(step) {
  const { replay, mode } = state;
  if (!replay) return;
  const last = replay.steps.length - (mode === "explain" ? 0 : 1);
  update({ step: Math.max(0, Math.min(step, last)) });
}

export const previousStep = () => goToStep(state.step - 1);

/** Going on from the end of a hint fills its cell in. */
export function nextStep() {
  const { game, mode, replay, step } = state;
  const placement = mode === "play" && replay?.steps[step].places;
  if (placement) edit(withEntry(game, ...placement, peersOf(placement[0])));
  else goToStep(step + 1);
}

export function dismissHint() {
  if (state.mode === "play") update({ replay: null, step: 0 });
}
