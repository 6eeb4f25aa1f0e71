// Help for the player: checks, hints, the solution, and moving through steps.

/** @import { Sheet } from "./model/sheet.js" */
import { ask } from "./api.js";
import { errand } from "./errands.js";
import { range } from "./model/puzzle.js";
import { asPlayed, withEntry, withSolution } from "./model/sheet.js";
import { edit, remark, state, update } from "./store.js";
import { cellNames, counted } from "./view/words.js";

export function solve() {
  const { sheet } = state;
  errand("Solving", async (signal) => {
    const { verdict, solution } = await ask("solve", { puzzle: sheet.puzzle }, signal);
    if (!solution) return remark("bad", "The clues have no solution.");
    const played =
      verdict === "multiple" ? await ask("solve", { puzzle: asPlayed(sheet) }, signal) : undefined;
    edit(withSolution(sheet, played?.solution ?? solution), "play");
    if (verdict === "multiple")
      remark("open", "The puzzle has several solutions, and this is one.");
  });
}

export function check() {
  const { sheet } = state;
  errand("Checking", async (signal) => {
    const fit = await reviewEntries(sheet, signal);
    if (!fit) return;
    if (!sheet.entries.some(Boolean)) remark("plain", "There are no entries to check yet.");
    else if (fit === "unique") remark("good", "Every entry so far is right.");
    else remark("open", "The entries fit, but the puzzle has several solutions.");
  });
}

/** Asking again moves the hint on. */
export function hint() {
  const { sheet, mode, walk } = state;
  if (mode !== "play") return;
  if (walk) return advance();
  errand("Finding a hint", async (signal) => {
    const fit = await reviewEntries(sheet, signal);
    if (fit === "multiple")
      remark("open", "A hint needs a puzzle with one solution, and this has several.");
    if (fit !== "unique") return;
    const puzzle = asPlayed(sheet);
    const explanation = await ask("explain", { puzzle, hint: true }, signal);
    const placement = explanation.steps.at(-1)?.places;
    if (!placement)
      return remark(
        "plain",
        explanation.complete ? "The board is full." : "Time ran out before a hint was found.",
      );
    update({
      walk: { ...explanation, start: puzzle.cells },
      step: 0,
      selected: placement[0],
      remark: null,
      retry: null,
    });
  });
}

/**
 * The puzzle's verdict if the entries lead to a solution. If they do not, this says why.
 * @param {Sheet} sheet
 * @param {AbortSignal} signal
 */
async function reviewEntries(sheet, signal) {
  const { puzzle, entries } = sheet;
  const { verdict, solution } = await ask("solve", { puzzle }, signal);
  if (!solution) return remark("bad", "The clues have no solution.");
  if (verdict === "multiple") {
    if ((await ask("solve", { puzzle: asPlayed(sheet) }, signal)).solution) return verdict;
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
  const { walk, mode } = state;
  if (!walk) return;
  const last = walk.steps.length - (mode === "explain" ? 0 : 1);
  update({ step: Math.max(0, Math.min(step, last)) });
}

export const retreat = () => goToStep(state.step - 1);

/** Going on from the end of a hint fills its cell in. */
export function advance() {
  const { sheet, mode, walk, step } = state;
  const placement = mode === "play" && walk?.steps[step].places;
  if (placement) edit(withEntry(sheet, ...placement));
  else goToStep(step + 1);
}

export function dismissHint() {
  if (state.mode === "play") update({ walk: null, step: 0 });
}
