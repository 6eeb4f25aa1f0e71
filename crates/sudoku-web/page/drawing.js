// Drawing cages, lines, dots and regions: cells are picked, and the tool then makes a rule of them.

/** @import { Tool } from "./model/tools.js" */
import { withPuzzle } from "./model/game.js";
import { edit, remark, state, update } from "./store.js";

/** @param {Tool | null} tool */
export const chooseTool = (tool) => update({ tool, picked: [], peek: null, remark: null });

/** Adds a cell to the drawing, unless it is there. @param {number} cell */
export function pick(cell) {
  const { tool, picked } = state;
  if (!tool || picked.includes(cell)) return;
  update({ picked: [...picked, cell], selected: cell, remark: null });
  if (state.picked.length === tool.most) finish();
}

/** Picking the last cell again takes it back. @param {number} cell */
export function togglePick(cell) {
  if (state.picked.at(-1) === cell) unpick();
  else pick(cell);
}

export const unpick = () => update({ picked: state.picked.slice(0, -1) });

/** Drops the drawing so far, or if there is none goes back to clues. */
export const stopDrawing = () => chooseTool(state.picked.length ? state.tool : null);

/** @param {string} [sum] As it was typed. */
export function finish(sum = "") {
  const { game, tool, picked } = state;
  if (!tool) return;
  if (picked.length < tool.fewest) return remark("open", tool.advice);
  if (!/^\d{0,3}$/.test(sum)) return remark("bad", "The sum must be a whole number up to 999.");
  edit(withPuzzle(game, tool.draw(game.puzzle, picked, sum ? Number(sum) : undefined)));
}
