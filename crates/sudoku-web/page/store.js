// Everything that the page shows, and the history of the game.

/** @import { Explanation, Prospects, Rating, RuleMarks, Solved } from "./api.js" */
/** @import { Game } from "./model/game.js" */
/** @import { Puzzle } from "./model/puzzle.js" */
/** @import { Tool } from "./model/tools.js" */
import { newGame } from "./model/game.js";
import { emptyPuzzle } from "./model/puzzle.js";

/** @typedef {"create" | "play" | "explain"} Mode */
/** @typedef {"plain" | "good" | "open" | "bad"} Tone */
/** `unsupported` says why there is no rating and no explanation. @typedef {{ solving?: Solved, prospects?: Prospects, rating?: Rating, unsupported?: string, redundant?: number[] }} Findings */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {Mode} mode
 * @property {number} selected
 * @property {boolean} pencil
 * @property {RuleMarks | null} ruleMarks How the server says to show the rules.
 * @property {Tool | null} tool What Create draws; clues if there is none.
 * @property {number[]} picked The cells of the drawing so far.
 * @property {number[] | null} peek A solution that Create shows, and that is no part of the game.
 * @property {Findings} findings What the page has found out about the board by itself.
 * @property {Explanation | null} replay The explanation, or a hint.
 * @property {number} step
 * @property {number[]} mistakes
 * @property {{ tone: Tone, text: string } | null} remark
 * @property {string[]} waitingFor
 * @property {(() => void) | null} retry
 */

/** The parts of the state that a change of board resets. */
const TRANSIENT = {
  replay: null,
  step: 0,
  mistakes: [],
  remark: null,
  retry: null,
  picked: [],
  peek: null,
};

/** @type {Readonly<State>} */
export let state = {
  game: newGame(emptyPuzzle({ box: [3, 3], diagonals: false })),
  mode: "create",
  selected: 0,
  pencil: false,
  ruleMarks: null,
  tool: null,
  findings: {},
  waitingFor: [],
  ...TRANSIENT,
};

/** `change` follows every update, and `board` a new game or mode. */
export const events = new EventTarget();

/** @type {Record<"undo" | "redo", { game: Game, mode: Mode }[]>} */
const stacks = { undo: [], redo: [] };

/** Where each puzzle's explanation was left. @type {WeakMap<Puzzle, number>} */
const lastSteps = new WeakMap();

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
export function show(game, mode, step) {
  if (state.mode === "explain") lastSteps.set(state.game.puzzle, state.step);
  step ??= (mode === "explain" && lastSteps.get(game.puzzle)) || 0;
  const isSameSize = game.entries.length === state.game.entries.length;
  const findings = isSameSize && mode === state.mode ? state.findings : {};
  const selected = isSameSize ? state.selected : 0;
  const isSameGame = game.puzzle === state.game.puzzle && mode === state.mode;
  const mistakes = state.mistakes.filter(
    (cell) => isSameGame && game.entries[cell] === state.game.entries[cell],
  );
  const [ruleMarks, tool] = [
    isSameSize ? state.ruleMarks : null,
    mode === "create" ? state.tool : null,
  ];
  state = {
    ...state,
    ...TRANSIENT,
    game,
    mode,
    step,
    findings,
    selected,
    mistakes,
    ruleMarks,
    tool,
  };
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
  if (state.mode === "explain") return remark("plain", `Switch to Create or Play to ${direction}.`);
  const board = stacks[direction].pop();
  if (!board) return;
  stacks[direction === "undo" ? "redo" : "undo"].push({ game: state.game, mode: state.mode });
  show(board.game, board.mode === "explain" ? state.mode : board.mode);
}

/** The cells that share a unit with one, and itself. @param {number} cell */
export const peersOf = (cell) =>
  state.ruleMarks?.units.filter((unit) => unit.includes(cell)).flat() ?? [];
