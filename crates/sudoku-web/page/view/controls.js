// The buttons and fields around the board.

import { nextStep, check, goToStep, hint, previousStep, solve } from "../assist.js";
import { addClue, changeRules, clear, togglePencil, write } from "../editing.js";
import { MODES } from "../model/address.js";
import { cancelRequests } from "../requests.js";
import { hasHistory, show, state, undoOrRedo, update } from "../store.js";
import { byId, enable, find, isOutdated, onPress } from "./dom.js";
import { RuleFields } from "./rule-fields.js";

const ruleFields = new RuleFields(byId("rules"), changeRules);

/** @type {Record<string, () => void>} */
const BUTTONS = {
  undo: () => undoOrRedo("undo"),
  redo: () => undoOrRedo("redo"),
  erase: () => write(0),
  pencil: togglePencil,
  clear,
  "add-clue": addClue,
  hint,
  check,
  solve,
  first: () => goToStep(0),
  back: previousStep,
  next: nextStep,
  last: () => goToStep(Infinity),
  "hint-back": previousStep,
  "hint-next": nextStep,
  cancel: cancelRequests,
  retry,
  "show-keys": () => find("#keys-dialog", HTMLDialogElement).showModal(),
};

export function connectControls() {
  for (const [id, command] of Object.entries(BUTTONS)) onPress(byId(id), command);
  for (const mode of MODES)
    onPress(byId(`mode-${mode}`), () => mode !== state.mode && show(state.game, mode));
}

function retry() {
  const again = state.retry;
  update({ retry: null, remark: null });
  again?.();
}

export function drawControls() {
  const { pencil, findings } = state;
  const { puzzle } = state.game;
  drawMode();
  if (isOutdated(byId("rules"), [puzzle.box, puzzle.diagonals, puzzle.regions]))
    ruleFields.show(puzzle);
  enable(byId("undo"), hasHistory("undo"));
  enable(byId("redo"), hasHistory("redo"));
  enable(byId("add-clue"), (findings.solving?.verdict ?? "multiple") === "multiple");
  byId("solve").lastChild?.replaceWith(state.peek ? "Hide" : "Solve");
  byId("pencil").ariaPressed = String(pencil);
}

function drawMode() {
  document.body.dataset.mode = state.mode;
  for (const mode of MODES) byId(`mode-${mode}`).ariaPressed = String(mode === state.mode);
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(state.mode));
  }
}
