// Help for the player: checks, hints, the solution, and moving through steps.

/** @import { Game } from "./model/game.js" */
import { ask } from "./api.js";
import { asPlayed, withEntry, withSolution } from "./model/game.js";
import { range } from "./model/puzzle.js";
import { request } from "./requests.js";
import { edit, remark, state, update } from "./store.js";
import { cellNames, counted } from "./view/words.js";

export function solve() {
  const { game } = state;
  request("Solving", async (signal) => {
    const { verdict, solution } = await ask("solve", { puzzle: game.puzzle }, signal);
    if (!solution) return remark("bad", "The clues have no solution.");
    const played =
      verdict === "multiple" ? await ask("solve", { puzzle: asPlayed(game) }, signal) : undefined;
    edit(withSolution(game, played?.solution ?? solution), "play");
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

/** Asking again goes to the hint's next step. */
export function hint() {
  const { game, mode, replay } = state;
  if (mode !== "play") return;
  if (replay) return nextStep();
  request("Finding a hint", async (signal) => {
    const fit = await reviewEntries(game, signal);
    if (fit === "multiple")
      remark("open", "A hint needs a puzzle with one solution, and this has several.");
    if (fit !== "unique") return;
    const puzzle = asPlayed(game);
    const explanation = await ask("explain", { puzzle, hint: true }, signal);
    const placement = explanation.steps.at(-1)?.places;
    if (!placement)
      return remark(
        "plain",
        explanation.complete ? "The board is full." : "Time ran out before a hint was found.",
      );
    update({
      replay: { ...explanation, start: puzzle.cells },
      step: 0,
      selected: placement[0],
      remark: null,
      retry: null,
    });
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
  const mistakes = range(entries.length).filter(
    (cell) => entries[cell] && entries[cell] !== solution[cell],
  );
  if (!mistakes.length) return verdict;
  update({ mistakes });
  return remark(
    "bad",
    `${counted(mistakes.length, "entry is", "entries are")} wrong: ${cellNames(puzzle, mistakes)}.`,
  );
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
  if (placement) edit(withEntry(game, ...placement));
  else goToStep(step + 1);
}

export function dismissHint() {
  if (state.mode === "play") update({ replay: null, step: 0 });
}
