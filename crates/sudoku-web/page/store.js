// Everything that the page shows, and the history of the game.

/** @import { Explanation, Prospects, Rating, Solved } from "./api.js" */
/** @import { Game } from "./model/game.js" */
import { newGame } from "./model/game.js";
import { emptyPuzzle } from "./model/puzzle.js";

/** @typedef {"create" | "play" | "explain"} Mode */
/** @typedef {"plain" | "good" | "open" | "bad"} Tone */
/** @typedef {{ solving?: Solved, prospects?: Prospects, rating?: Rating, redundant?: number[] }} Findings */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {Mode} mode
 * @property {number} selected
 * @property {boolean} pencil
 * @property {Findings} findings What the page has found out about the board by itself.
 * @property {Explanation | null} replay The explanation, or a hint.
 * @property {number} step
 * @property {number[]} mistakes
 * @property {{ tone: Tone, text: string } | null} remark
 * @property {string[]} waitingFor
 * @property {(() => void) | null} retry
 */

/** The parts of the state that a change of board resets. */
const TRANSIENT = { replay: null, step: 0, mistakes: [], remark: null, retry: null };

/** @type {Readonly<State>} */
export let state = {
  game: newGame(emptyPuzzle({ box: [3, 3], diagonals: false })),
  mode: "create",
  selected: 0,
  pencil: false,
  findings: {},
  waitingFor: [],
  ...TRANSIENT,
};

/** `change` follows every update, and `board` a new game or mode. */
export const events = new EventTarget();

/** @type {Record<"undo" | "redo", { game: Game, mode: Mode }[]>} */
const stacks = { undo: [], redo: [] };

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  events.dispatchEvent(new Event("change"));
}

/** @param {Tone} tone @param {string} text */
export const remark = (tone, text) => update({ remark: { tone, text }, retry: null });

/**
 * Shows a board, and leaves the history as it is. Findings stay on a board of the same kind until
 * new ones replace them, which avoids a flicker at each key.
 * @param {Game} game @param {Mode} mode @param {number} [step]
 */
export function show(game, mode, step = 0) {
  const isSameSize = game.entries.length === state.game.entries.length;
  const findings = isSameSize && mode === state.mode ? state.findings : {};
  const selected = isSameSize ? state.selected : 0;
  const isSameGame = game.puzzle === state.game.puzzle && mode === state.mode;
  const mistakes = state.mistakes.filter(
    (cell) => isSameGame && game.entries[cell] === state.game.entries[cell],
  );
  state = { ...state, ...TRANSIENT, game, mode, step, findings, selected, mistakes };
  events.dispatchEvent(new Event("board"));
  update({});
}

/** Shows a board in a way that can be undone. @param {Game} game @param {Mode} [mode] */
export function edit(game, mode = state.mode) {
  if (JSON.stringify(game) !== JSON.stringify(state.game)) {
    stacks.undo.push({ game: state.game, mode: state.mode });
    stacks.redo = [];
  }
  show(game, mode);
}

/** @param {"undo" | "redo"} direction */
export const hasHistory = (direction) => stacks[direction].length > 0;

/** @param {"undo" | "redo"} direction */
export function undoOrRedo(direction) {
  const board = stacks[direction].pop();
  if (!board) return;
  stacks[direction === "undo" ? "redo" : "undo"].push({ game: state.game, mode: state.mode });
  show(board.game, board.mode);
}
