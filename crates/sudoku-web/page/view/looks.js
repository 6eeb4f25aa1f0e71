// What each cell should look like.

/** @import { Explanation, Placement, Prospects } from "../api.js" */
/** @import { State } from "../store.js" */
import { sideOf } from "../model/puzzle.js";
import { peersOf } from "../store.js";

/** @typedef {"clash" | "wrong" | "redundant" | "varies" | "undecided" | "involved" | "placed" | "picked"} Note */
/** @typedef {"given" | "selected" | "near" | "alike"} Shade */

/**
 * @typedef {object} Look
 * @property {number} symbol 0 for a blank.
 * @property {number[]} marks
 * @property {string} marksAre What a screen reader calls the marks.
 * @property {number[]} premises The marks that a step rests on, or finds true on the way.
 * @property {number[]} denied The marks that it finds false on the way.
 * @property {number[]} removed The marks that a step takes away.
 * @property {Note[]} notes
 * @property {Shade[]} shades
 */

/** A cell that varies among more symbols than this shows a sign in their place, unless it has rules to weigh. */
const MAX_CHOICES_SHOWN = 3;

/** @param {State} state @returns {Look[]} */
export function cellLooks(state) {
  const { game, mode, findings, replay } = state;
  const looks = game.entries.map((_, cell) => plainLook(state, cell));
  /** @param {Note} name @param {number[]} [cells] */
  const note = (name, cells) => new Set(cells).forEach((cell) => looks[cell].notes.push(name));
  const clashing = findings.solving?.clashes.flatMap((clash) => clash.cells);
  note("clash", clashing);
  note("redundant", findings.redundant);
  note("wrong", state.mistakes);
  note("picked", state.picked);
  const most = game.puzzle.rules ? sideOf(game.puzzle) - 1 : MAX_CHOICES_SHOWN;
  if (findings.prospects) showProspects(looks, findings.prospects, most);
  if (replay) showStep(looks, replay, state);
  else if (mode !== "explain" && !state.tool) shadeAroundSelection(looks, state);
  looks[state.selected].shades.push("selected");
  return looks;
}

/** @param {State} state @param {number} cell @returns {Look} */
function plainLook({ game: { puzzle, entries, marks }, mode, peek }, cell) {
  const clue = puzzle.cells[cell];
  const isPencilled = mode === "play" && marks[cell].length > 0;
  const stated = puzzle.candidates?.[cell] ?? [];
  return {
    symbol: clue || (mode === "play" ? entries[cell] : (peek?.[cell] ?? 0)),
    marks: isPencilled ? marks[cell] : stated.length < sideOf(puzzle) ? stated : [],
    marksAre: isPencilled ? "pencil marks" : "candidates",
    premises: [],
    denied: [],
    removed: [],
    notes: [],
    shades: clue ? ["given"] : [],
  };
}

/** @param {Look[]} looks @param {Prospects} prospects @param {number} most */
function showProspects(looks, { possible, undecided }, most) {
  looks.forEach((look, cell) => {
    if (look.symbol) return;
    const [choices, isDecided] = [possible[cell], undecided[cell].length === 0];
    if (choices.length > 1) {
      look.notes.push("varies");
      look.marks = isDecided && choices.length <= most ? choices : [];
      look.marksAre = "can be";
    } else if (!isDecided) {
      look.notes.push("undecided");
    }
  });
}

/** @param {Look[]} looks @param {Explanation} replay @param {State} state */
function showStep(looks, replay, { mode, step: index }) {
  // The looks start as the board that was explained, so the earlier steps are replayed on them.
  const candidates = [...replay.candidates];
  for (const { places, removes } of replay.steps.slice(0, index)) {
    if (places) looks[places[0]].symbol = places[1];
    for (const [cell, symbol] of removes) {
      candidates[cell] = candidates[cell].filter((candidate) => candidate !== symbol);
    }
  }
  const step = replay.steps.at(index);
  // A hint that needs no candidates should not give them all away.
  const showsAll = mode === "explain" || replay.steps.length > 1;
  looks.forEach((look, cell) => {
    /** @param {Placement[]} placements */
    const here = (placements) =>
      placements.filter(([at]) => at === cell).map(([, symbol]) => symbol);
    look.denied = here(step?.denied ?? []);
    look.premises = here(step?.candidates ?? []).filter((symbol) => !look.denied.includes(symbol));
    look.removed = here(step && !step.places ? step.removes : []);
    if (showsAll || look.premises.length || look.denied.length)
      Object.assign(look, { marks: candidates[cell], marksAre: "candidates" });
    if (step?.places?.[0] === cell) {
      look.symbol = step.places[1];
      look.notes.push("placed");
    } else if (step?.cells.includes(cell)) {
      look.notes.push("involved");
    }
  });
}

/** @param {Look[]} looks @param {State} state */
function shadeAroundSelection(looks, { selected }) {
  const peers = peersOf(selected);
  looks.forEach((look, cell) => {
    if (peers.includes(cell)) look.shades.push("near");
    if (look.symbol && look.symbol === looks[selected].symbol) look.shades.push("alike");
  });
}
