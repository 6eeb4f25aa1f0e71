// The controls for drawing, and the pointer on the board while there is a tool.

import { chooseTool, finish, pick, stopDrawing, togglePick, unpick } from "../drawing.js";
import { placeOf, sideOf } from "../model/puzzle.js";
import { TOOLS } from "../model/tools.js";
import { events, state } from "../store.js";
import { byId, enable, find, onPress, onSubmit } from "./dom.js";

/** A drag picks a cell only this near its centre, in cells, so that it can pass a corner diagonally. */
const REACH = 0.42;

const [board, bar] = ["board", "draw-bar"].map(byId);
const tools = find("#tool", HTMLSelectElement);
const sum = find("#sum", HTMLInputElement);

/** The cell that a drag has come to, and whether it has left its first. @type {{ cell: number, hasMoved: boolean } | null} */
let drag = null;

export const submitDrawing = () => finish(state.tool?.hasSum ? sum.value.trim() : "");

/** @param {string} digit */
export const typeInSum = (digit) => (sum.value = state.tool?.hasSum ? sum.value + digit : "");

/** Takes back a digit of the sum, or else a cell. */
export const backspace = () => (sum.value ? (sum.value = sum.value.slice(0, -1)) : unpick());

export function connectDrawBar() {
  tools.append(...TOOLS.map(({ name }) => new Option(name)));
  tools.addEventListener("change", () => {
    sum.value = "";
    chooseTool(TOOLS[tools.selectedIndex - 1] ?? null);
  });
  onSubmit(bar, submitDrawing);
  onPress(byId("stop-drawing"), stopDrawing);
  events.addEventListener("board", () => (sum.value = ""));
  board.addEventListener("pointerdown", startDrag);
  board.addEventListener("pointermove", continueDrag);
  addEventListener("pointerup", endDrag);
  addEventListener("pointercancel", () => (drag = null));
}

export function drawDrawBar() {
  const { tool, picked } = state;
  tools.selectedIndex = tool ? TOOLS.indexOf(tool) + 1 : 0;
  document.body.classList.toggle("drawing", tool !== null);
  bar.hidden = !tool;
  sum.hidden = !tool?.hasSum;
  enable(byId("finish-drawing"), tool && picked.length >= tool.fewest);
  byId("stop-drawing").textContent = picked.length ? "Start again" : "Back to clues";
}

/** The pointer's row and column, with their fractions. @param {PointerEvent} event */
function placeAt({ clientX, clientY }) {
  const { left, top, width } = board.getBoundingClientRect();
  const side = sideOf(state.game.puzzle);
  return [clientY - top, clientX - left].map((pixels) =>
    Math.max(0, Math.min((pixels / width) * side, side - 0.01)),
  );
}

/** @param {number[]} place */
const cellAt = ([row, column]) => Math.floor(row) * sideOf(state.game.puzzle) + Math.floor(column);

/** @param {PointerEvent} event */
function startDrag(event) {
  if (!state.tool || event.button !== 0) return;
  drag = { cell: cellAt(placeAt(event)), hasMoved: false };
  togglePick(drag.cell);
}

/** A quick drag reports few places, so the cells on the way to each are picked too. @param {PointerEvent} event */
function continueDrag(event) {
  const place = placeAt(event);
  if (Math.hypot(...place.map((line) => (line % 1) - 0.5)) > REACH) return;
  while (drag && state.picked.length && drag.cell !== cellAt(place)) {
    const from = placeOf(state.game.puzzle, drag.cell);
    const next = from.map((line, axis) => line + Math.sign(Math.floor(place[axis]) - line));
    drag = { cell: cellAt(next), hasMoved: true };
    pick(drag.cell);
  }
}

function endDrag() {
  if (drag?.hasMoved && state.picked.length && !state.tool?.hasSum) finish();
  drag = null;
}
