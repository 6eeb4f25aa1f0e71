// The keyboard and the clipboard. Any letter may be a symbol, so no letter is a shortcut by itself.

import { nextStep, dismissHint, hint, previousStep } from "./assist.js";
import { pick, stopDrawing, togglePick } from "./drawing.js";
import { addClue, openText, togglePencil, write } from "./editing.js";
import { placeOf, sideOf, symbolsOf } from "./model/puzzle.js";
import { cancelRequests, request } from "./requests.js";
import { state, undoOrRedo, update } from "./store.js";
import { focusSelectedCell } from "./view/board.js";
import { backspace, submitDrawing, typeInSum } from "./view/draw-bar.js";

const erase = () => write(0);

/** @type {Record<string, () => void>} */
const COMMANDS = {
  ArrowUp: () => move(-1, 0),
  ArrowDown: () => move(1, 0),
  ArrowLeft: () => move(0, -1),
  ArrowRight: () => move(0, 1),
  Home: () => move(0, -Infinity),
  End: () => move(0, Infinity),
  Backspace: erase,
  Delete: erase,
  0: erase,
  ".": erase,
  "+": addClue,
  "?": () => (state.replay && state.mode === "play" ? nextStep() : hint()),
  "[": previousStep,
  "]": nextStep,
  Escape: () => (state.waitingFor.length ? cancelRequests() : dismissHint()),
};

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const command = isInDialog() ? undefined : commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (
      text &&
      !isInDialog() &&
      !(event.target instanceof HTMLInputElement && event.target.id === "sum")
    )
      request("Reading", (signal) => openText(text, signal));
  });
}

const isInDialog = () => document.querySelector("dialog[open]") !== null;

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function commandFor(event) {
  const { key, shiftKey, target } = event;
  // AltGr, which some layouts need for brackets, can arrive as Ctrl and Alt together.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    if (key.toLowerCase() === "z") return () => undoOrRedo(shiftKey ? "redo" : "undo");
    return key.toLowerCase() === "y" ? () => undoOrRedo("redo") : undefined;
  }
  if (event.altKey && !"[]".includes(key)) return undefined;
  /** @param {string} selector */
  const isIn = (selector) => target instanceof Element && target.matches(selector);
  if (isIn("#sum")) return key === "Escape" ? stopDrawing : undefined;
  // A digit would choose another size, so it goes to the board.
  const isForBoard =
    ["Escape", "[", "]"].includes(key) || (isIn("#rules select") && writingFor(event));
  if (isIn("select, [type=range]") && !isForBoard) return undefined;
  if (isIn("#status") && /^(Arrow|Home|End)/.test(key)) return undefined;
  if ([" ", "Enter"].includes(key) && !isIn(".cell")) return undefined;
  if (state.tool) return drawingFor(event);
  return key === " " ? togglePencil : (writingFor(event) ?? COMMANDS[key]);
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function drawingFor({ key, shiftKey }) {
  if (/^\d$/.test(key)) return () => typeInSum(key);
  if (/^(Arrow|Home|End)/.test(key) && !shiftKey) return COMMANDS[key];
  if (key.startsWith("Arrow")) {
    return () => {
      pick(state.selected);
      COMMANDS[key]();
      pick(state.selected);
    };
  }
  const toggle = () => togglePick(state.selected);
  return { " ": toggle, Enter: submitDrawing, Escape: stopDrawing, Backspace: backspace }[key];
}

/** @param {KeyboardEvent} event */
function writingFor({ key, code, shiftKey }) {
  // Shift turns a digit into punctuation on most layouts, and is how digits are typed on a few.
  const isShiftedDigit = shiftKey && code.startsWith("Digit") && !/\d/.test(key);
  if (isShiftedDigit && state.mode !== "play") return undefined;
  const character = isShiftedDigit ? code.slice(-1) : key.toUpperCase();
  const symbol = [...symbolsOf(state.game.puzzle)].indexOf(character) + 1;
  const isMark = state.pencil || (shiftKey && !/\d/.test(key));
  if (!symbol) return undefined;
  return () => {
    focusSelectedCell();
    write(symbol, isMark);
  };
}

/** @param {number} down @param {number} across */
function move(down, across) {
  const side = sideOf(state.game.puzzle);
  const [row, column] = placeOf(state.game.puzzle, state.selected);
  /** @param {number} line */
  const within = (line) => Math.max(0, Math.min(line, side - 1));
  update({ selected: within(row + down) * side + within(column + across) });
  focusSelectedCell();
}
