// The buttons and fields around the board.

import { advance, check, goToStep, hint, retreat, solve } from "../coaching.js";
import { addClue, changeRules, clear, togglePencil, write } from "../editing.js";
import { cancelErrands } from "../errands.js";
import { MODES } from "../model/address.js";
import { canTravel, show, state, travel, update } from "../store.js";
import { byId, enable, find, isOutdated, onPress } from "./dom.js";
import { RuleFields } from "./rule-fields.js";

const ruleFields = new RuleFields(byId("rules"), changeRules);

/** @type {Record<string, () => void>} */
const BUTTONS = {
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  erase: () => write(0),
  pencil: togglePencil,
  clear,
  "add-clue": addClue,
  hint,
  check,
  solve,
  first: () => goToStep(0),
  back: retreat,
  next: advance,
  last: () => goToStep(Infinity),
  "hint-back": retreat,
  "hint-next": advance,
  cancel: cancelErrands,
  retry,
  "show-keys": () => find("#keys-dialog", HTMLDialogElement).showModal(),
};

export function connectControls() {
  for (const [id, command] of Object.entries(BUTTONS)) onPress(byId(id), command);
  for (const mode of MODES)
    onPress(byId(`mode-${mode}`), () => mode !== state.mode && show(state.sheet, mode));
}

function retry() {
  const again = state.retry;
  update({ retry: null, remark: null });
  again?.();
}

export function drawControls() {
  const {
    sheet: { puzzle },
    pencil,
    findings,
  } = state;
  drawMode();
  if (isOutdated(byId("rules"), [puzzle.box, puzzle.diagonals, puzzle.regions]))
    ruleFields.show(puzzle);
  enable(byId("undo"), canTravel("undo"));
  enable(byId("redo"), canTravel("redo"));
  enable(byId("add-clue"), (findings.solving?.verdict ?? "multiple") === "multiple");
  byId("pencil").ariaPressed = String(pencil);
}

function drawMode() {
  document.body.dataset.mode = state.mode;
  for (const mode of MODES) byId(`mode-${mode}`).ariaPressed = String(mode === state.mode);
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(state.mode));
  }
}
