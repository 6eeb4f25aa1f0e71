// Writing on the board, and opening other puzzles.

/** @import { Puzzle, Rules } from "./model/puzzle.js" */
import { ask } from "./api.js";
import { latestFindings } from "./feedback.js";
import { decode } from "./model/address.js";
import { newGame, withClue, withEntry, withMarkToggled, withRules } from "./model/game.js";
import { cellName, emptyPuzzle, sideOf, spell } from "./model/puzzle.js";
import { request } from "./requests.js";
import { edit, peersOf, remark, state, update } from "./store.js";

/** Writes in the selected cell; 0 erases. @param {number} symbol @param {boolean} [isMark] */
export function write(symbol, isMark = state.pencil) {
  const { game, mode, selected } = state;
  if (mode === "explain") remark("plain", "Switch to Create or Play to write on the board.");
  else if (mode === "create") edit(withClue(game, selected, symbol));
  else if (game.puzzle.cells[selected])
    remark("plain", "That cell is a clue. Switch to Create to change it.");
  else if (isMark && symbol) edit(withMarkToggled(game, selected, symbol));
  else edit(withEntry(game, selected, symbol, peersOf(selected)));
}

export function togglePencil() {
  if (state.mode === "play") update({ pencil: !state.pencil });
}

/** Takes away what the mode writes: the clues, or the entries and marks. The rules stay. */
export function clear() {
  const { puzzle } = state.game;
  edit(
    newGame(state.mode === "create" ? emptyPuzzle({ ...puzzle, candidates: undefined }) : puzzle),
  );
}

/** @param {Rules & { regions?: number[] }} rules */
export function changeRules(rules) {
  const isResized = sideOf(rules) !== sideOf(state.game.puzzle);
  edit(withRules(state.game, rules));
  if (isResized) remark("plain", "A new size starts a blank board. Undo goes back.");
}

const CHOOSING = "Choosing a clue";

/** The presses that have not had their clue yet. */
let cluesWanted = 0;

export function addClue() {
  if (state.waitingFor.includes(CHOOSING)) cluesWanted++;
  else if (state.mode === "create") addClues(1);
}

/** @param {number} count */
function addClues(count) {
  const { game } = state;
  const { puzzle } = game;
  cluesWanted = count;
  request(CHOOSING, async (signal) => {
    const { clue } = latestFindings().prospects ?? (await ask("prospects", { puzzle }, signal));
    if (!clue) return remark("plain", "No cell is known to vary, so no clue was added.");
    const [cell, symbol] = clue;
    edit(withClue(game, cell, symbol));
    update({ selected: cell });
    remark("plain", `Added ${spell(puzzle, symbol)} at ${cellName(puzzle, cell)}.`);
    if (cluesWanted > 1) addClues(cluesWanted - 1);
  });
}

/** Opens a puzzle that is known to be valid. @param {Puzzle} puzzle */
export function play(puzzle) {
  edit(newGame(puzzle), state.mode === "explain" ? "explain" : "play");
}

/**
 * Unless the text says what the rules are, the page's boxes and diagonals stay if the size does.
 * @param {string} text
 * @param {AbortSignal} signal
 */
export async function openText(text, signal) {
  const address = text.trim().match(/^\S*?(#box=\S*)$/)?.[1];
  if (address) {
    const { game, mode, step } = decode(address);
    edit(game, mode);
    return update({ step });
  }
  const { puzzle, has_rules, warnings } = await ask("read", { text }, signal);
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
