// The dialog that switches the rules for the whole board on and off.

/** @import { Puzzle } from "../model/puzzle.js" */
import { constraintsOf, withConstraints, withMoreRules } from "../model/constraints.js";
import { withPuzzle } from "../model/game.js";
import { edit, state } from "../store.js";
import { byId, enable, find, onPress } from "./dom.js";

const dialog = find("#rules-dialog", HTMLDialogElement);

/** Each has a field of a record's rules as its name, or else lists the constraints that it stands for. */
const boxes = [...dialog.querySelectorAll("input")];

/** @param {Puzzle} puzzle */
const change = (puzzle) => edit(withPuzzle(state.game, puzzle));

export function connectRulesDialog() {
  onPress(byId("show-rules"), () => dialog.showModal());
  onPress(byId("remove-rules"), () =>
    change({ ...state.game.puzzle, regions: undefined, rules: undefined }),
  );
  for (const box of boxes) {
    box.addEventListener("change", () => {
      const { puzzle } = state.game;
      const kinds = box.dataset.constraints?.split(" ");
      if (!kinds) return change(withMoreRules(puzzle, { [box.name]: box.checked }));
      const added = box.checked ? kinds.map((rule) => ({ rule })) : [];
      change(withConstraints(puzzle, added, ({ rule }) => kinds.includes(rule)));
    });
  }
}

export function drawRulesDialog() {
  const { puzzle } = state.game;
  const kinds = constraintsOf(puzzle).map(({ rule }) => rule);
  for (const box of boxes) {
    const own = box.dataset.constraints?.split(" ");
    box.checked = own?.every((rule) => kinds.includes(rule)) ?? Boolean(puzzle.rules?.[box.name]);
  }
  enable(byId("remove-rules"), puzzle.rules ?? puzzle.regions);
}
