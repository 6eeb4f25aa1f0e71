// Everything that the page shows, and the history of the sheet.

/** @import { Prospects, Rating, Solving } from "./api.js" */
/** @import { Sheet } from "./model/sheet.js" */
/** @import { Walk } from "./model/walk.js" */
import { emptyPuzzle } from "./model/puzzle.js";
import { freshSheet } from "./model/sheet.js";

/** @typedef {"create" | "play" | "explain"} Mode */
/** @typedef {"plain" | "good" | "open" | "bad"} Tone */
/** @typedef {{ solving?: Solving, prospects?: Prospects, rating?: Rating, redundant?: number[] }} Findings */

/**
 * @typedef {object} State
 * @property {Sheet} sheet
 * @property {Mode} mode
 * @property {number} selected
 * @property {boolean} pencil
 * @property {Findings} findings What the server has said of the board, unasked.
 * @property {Walk | null} walk The explanation, or a hint.
 * @property {number} step
 * @property {number[]} mistakes
 * @property {{ tone: Tone, text: string } | null} remark
 * @property {string[]} waitingFor
 * @property {(() => void) | null} retry
 */

/** What a change of board makes stale. */
const PASSING = { walk: null, step: 0, mistakes: [], remark: null, retry: null };

/** @type {Readonly<State>} */
export let state = {
  sheet: freshSheet(emptyPuzzle({ box: [3, 3], diagonals: false })),
  mode: "create",
  selected: 0,
  pencil: false,
  findings: {},
  waitingFor: [],
  ...PASSING,
};

/** `change` follows every update, and `board` a new sheet or mode. */
export const events = new EventTarget();

/** @type {Record<"undo" | "redo", { sheet: Sheet, mode: Mode }[]>} */
const stacks = { undo: [], redo: [] };

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  events.dispatchEvent(new Event("change"));
}

/** @param {Tone} tone @param {string} text */
export const remark = (tone, text) => update({ remark: { tone, text }, retry: null });

/**
 * Shows a board, and leaves the history as it is. Findings linger on a board of the same kind until
 * new ones replace them, which spares a flicker at each key.
 * @param {Sheet} sheet @param {Mode} mode @param {number} [step]
 */
export function show(sheet, mode, step = 0) {
  const isSameSize = sheet.entries.length === state.sheet.entries.length;
  const findings = isSameSize && mode === state.mode ? state.findings : {};
  const selected = isSameSize ? state.selected : 0;
  const isSameGame = sheet.puzzle === state.sheet.puzzle && mode === state.mode;
  const mistakes = state.mistakes.filter(
    (cell) => isSameGame && sheet.entries[cell] === state.sheet.entries[cell],
  );
  state = { ...state, ...PASSING, sheet, mode, step, findings, selected, mistakes };
  events.dispatchEvent(new Event("board"));
  update({});
}

/** Shows a board in a way that can be undone. @param {Sheet} sheet @param {Mode} [mode] */
export function edit(sheet, mode = state.mode) {
  if (JSON.stringify(sheet) !== JSON.stringify(state.sheet)) {
    stacks.undo.push({ sheet: state.sheet, mode: state.mode });
    stacks.redo = [];
  }
  show(sheet, mode);
}

/** @param {"undo" | "redo"} way */
export const canTravel = (way) => stacks[way].length > 0;

/** @param {"undo" | "redo"} way */
export function travel(way) {
  const board = stacks[way].pop();
  if (!board) return;
  stacks[way === "undo" ? "redo" : "undo"].push({ sheet: state.sheet, mode: state.mode });
  show(board.sheet, board.mode);
}
