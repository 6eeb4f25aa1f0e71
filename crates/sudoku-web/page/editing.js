// Writing on the board, and opening other puzzles.

/** @import { Puzzle, Rules } from "./model/puzzle.js" */
import { ask } from "./api.js";
import { latestFindings } from "./feedback.js";
import { newGame, withClue, withEntry, withMarkToggled, withRules } from "./model/game.js";
import { cellName, emptyPuzzle, sideOf, spell } from "./model/puzzle.js";
import { request } from "./requests.js";
import { edit, remark, state, update } from "./store.js";

/** Writes in the selected cell; 0 erases. @param {number} symbol @param {boolean} [isMark] */
export function write(symbol, isMark = state.pencil) {
  const { game, mode, selected } = state;
  if (mode === "explain") remark("plain", "Switch to Create or Play to write on the board.");
  else if (mode === "create") edit(withClue(game, selected, symbol));
  else if (game.puzzle.cells[selected])
    remark("plain", "That cell is a clue. Switch to Create to change it.");
  else edit((isMark && symbol ? withMarkToggled : withEntry)(game, selected, symbol));
}

export function togglePencil() {
  if (state.mode === "play") update({ pencil: !state.pencil });
}

/** Takes away what the mode writes: the clues, or the entries and marks. */
export function clear() {
  const { puzzle } = state.game;
  const { box, diagonals } = puzzle;
  edit(newGame(state.mode === "create" ? emptyPuzzle({ box, diagonals }) : puzzle));
}

/** @param {Rules} rules */
export function changeRules(rules) {
  const isResized = sideOf(rules) !== sideOf(state.game.puzzle);
  edit(withRules(state.game, rules));
  if (isResized) remark("plain", "A new size starts a blank board. Undo goes back.");
}

export function addClue() {
  const { game, mode } = state;
  const { puzzle } = game;
  if (mode !== "create") return;
  request("Choosing a clue", async (signal) => {
    const { clue } = latestFindings().prospects ?? (await ask("prospects", { puzzle }, signal));
    if (!clue) return remark("plain", "No cell is known to vary, so no clue was added.");
    const [cell, symbol] = clue;
    edit(withClue(game, cell, symbol));
    update({ selected: cell });
    remark("plain", `Added ${spell(puzzle, symbol)} at ${cellName(puzzle, cell)}.`);
  });
}

/** Opens a puzzle that is known to be valid. @param {Puzzle} puzzle */
export function play(puzzle) {
  edit(newGame(puzzle), state.mode === "explain" ? "explain" : "play");
}

/**
 * Unless the text says what the rules are, those on the page stay if the size does.
 * @param {string} text
 * @param {AbortSignal} signal
 */
export async function openText(text, signal) {
  const { puzzle, has_rules, warnings } = await ask("read", { text }, signal);
  if (puzzle.rules) {
    const names = Object.keys(puzzle.rules).join(", ");
    throw new Error(`The page cannot show this puzzle's rules (${names}); the command line can.`);
  }
  const keepsRules = !has_rules && sideOf(puzzle) === sideOf(state.game.puzzle);
  const { box, diagonals } = keepsRules ? state.game.puzzle : puzzle;
  if (box[0] !== box[1] && !has_rules) {
    const boxes = box.includes(1) ? "no boxes" : `${box.join(" × ")} boxes`;
    warnings.push(`the board is taken to have ${boxes}, whatever lines the text draws`);
  }
  if (diagonals && keepsRules)
    warnings.push("the diagonals still count; untick Diagonals if they should not");
  edit(newGame({ ...puzzle, box, diagonals }), "create");
  if (warnings.length) remark("open", `Opened, but ${warnings.join("; and ")}.`);
}
