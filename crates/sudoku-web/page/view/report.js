// What the card should say of the board.

/** @import { Explanation, Solved } from "../api.js" */
/** @import { Puzzle } from "../model/puzzle.js" */
/** @import { State, Tone } from "../store.js" */
import { asPlayed } from "../model/game.js";
import { cellName, sideOf, spell, unevenRegions } from "../model/puzzle.js";
import { cellNames, counted, listed, sizeName, ratingName } from "./words.js";

/** `swatch` is the class of the cells that the fact is about. @typedef {{ name: string, value: string, swatch?: string }} Fact */

/**
 * @typedef {object} Report
 * @property {Tone} tone
 * @property {string} icon
 * @property {string} title
 * @property {string} subtitle
 * @property {string} [reason]
 * @property {Fact[]} [facts]
 * @property {string} [advice]
 * @property {string[]} [rules]
 */

/** @param {State} state @returns {Report} */
export function report(state) {
  if (state.replay) return stepReport(state.replay, state);
  const part = { ...boardReport(state), subtitle: summary(state.game.puzzle) };
  const advice = state.tool ? `${state.tool.name}: ${state.tool.advice}` : part.advice;
  return { ...part, advice, rules: state.ruleMarks?.sentences };
}

/** @typedef {Omit<Report, "subtitle">} Part */

/** @param {State} state @returns {Part} */
function boardReport(state) {
  const { mode } = state;
  const { solving, unsupported } = state.findings;
  const uneven = unevenRegions(state.game.puzzle);
  if (uneven.length) {
    const facts = uneven.map(({ region, size }) => ({
      name: `The one at ${cellName(state.game.puzzle, state.game.puzzle.regions?.indexOf(region) ?? 0)}`,
      value: counted(size, "cell"),
    }));
    return {
      tone: "open",
      icon: "alert",
      title: `Regions need ${sideOf(state.game.puzzle)} cells`,
      facts,
    };
  }
  if (mode === "explain" && unsupported)
    return {
      tone: "open",
      icon: "alert",
      title: "No explanation",
      advice: `There is none, since ${unsupported}.`,
    };
  if (solving?.clashes.length) return clashReport(solving);
  if (mode === "play") return playReport(state);
  if (solving?.verdict === "unsolvable") {
    const advice =
      "No clues clash, but the board cannot be finished. Undo, or change a clue or a rule.";
    return { tone: "bad", icon: "alert", title: "No solution", advice };
  }
  if (mode === "explain" && solving?.verdict === "multiple") {
    const advice = "Only a puzzle with one solution can be explained. Add clues under Create.";
    return { tone: "open", icon: "fork", title: "Several solutions", advice };
  }
  if (!solving || mode === "explain") return { tone: "plain", icon: "dots", title: unknown(state) };
  return solving.verdict === "unique" ? uniqueReport(state) : multipleReport(solving, state);
}

/** @param {State} state */
const unknown = ({ waitingFor }) => (waitingFor.length ? "Working…" : "Not known");

/** @param {Puzzle} puzzle */
function summary(puzzle) {
  const parts = [sizeName(sideOf(puzzle))];
  if (puzzle.regions) parts.push("jigsaw");
  if (puzzle.diagonals) parts.push("diagonals");
  return [...parts, counted(puzzle.cells.filter(Boolean).length, "clue")].join(" · ");
}

/** @param {Solved} solving @returns {Part} */
function clashReport({ clashes }) {
  const value = listed(clashes.map((clash) => clash.description));
  const facts = [{ name: "Clashing", value, swatch: "clash" }];
  return { tone: "bad", icon: "alert", title: counted(clashes.length, "clash", "clashes"), facts };
}

/** @param {State} state @returns {Part} */
function uniqueReport(state) {
  const { rating, redundant, unsupported } = state.findings;
  const unrated = unsupported ? "None under these rules" : unknown(state);
  const spare = redundant && (cellNames(state.game.puzzle, redundant) || "None");
  const facts = [
    { name: "Rating", value: rating ? `${ratingName(rating)} · ${rating.grade}` : unrated },
    ...(rating?.technique ? [{ name: "Hardest step", value: rating.technique }] : []),
    { name: "Redundant clues", value: spare ?? unknown(state), swatch: "redundant" },
  ];
  let advice;
  if (redundant?.length) advice = "Any one of the ringed clues can go.";
  else if (redundant) advice = "The puzzle is minimal: it needs every clue.";
  return { tone: "good", icon: "check", title: "Exactly one solution", facts, advice };
}

/** @param {Solved} solving @param {State} state @returns {Part} */
function multipleReport({ count, capped }, state) {
  const { prospects } = state.findings;
  const isOnClue = state.game.puzzle.cells[state.selected] > 0;
  const title = `${capped ? "At least " : ""}${counted(count, "solution")}`;
  const isExact = prospects?.undecided.every((symbols) => !symbols.length);
  const varying = prospects?.possible.filter((symbols) => symbols.length > 1).length;
  const value = prospects ? `${isExact ? "" : "At least "}${varying}` : unknown(state);
  const facts = [{ name: "Cells that still vary", value, swatch: "varies" }];
  let advice = "The keys offer only symbols that keep the puzzle solvable.";
  if (prospects && !isExact) advice = "Time ran out. Cells with ? and dashed keys are undecided.";
  else if (isOnClue) advice = "Pick a blank cell, or erase this clue to see what else fits.";
  return { tone: "open", icon: "fork", title, facts, advice };
}

/** @param {State} state @returns {Part} */
function playReport({ game, pencil, ruleMarks, findings: { solving } }) {
  const { cells } = asPlayed(game);
  const blanks = cells.filter((symbol) => !symbol).length;
  if (solving?.solution?.every((symbol, cell) => symbol === cells[cell])) {
    const advice = "Every cell is filled, and every rule is kept.";
    return { tone: "good", icon: "check", title: "Solved", advice };
  }
  const advice = pencil
    ? "The pencil is on: each symbol adds or removes a mark."
    : ruleMarks?.sentences.length
      ? undefined
      : "Pick a cell, then a symbol. Check finds wrong entries, and Hint explains the next step.";
  return { tone: "plain", icon: "pencil", title: `${counted(blanks, "cell")} to go`, advice };
}

/** @param {Explanation} replay @param {State} state @returns {Report} */
function stepReport({ steps, complete }, { game: { puzzle }, mode, step: index }) {
  const step = steps.at(index);
  if (!step) {
    const subtitle = `After ${counted(steps.length, "step")}`;
    if (complete) return { tone: "good", icon: "check", title: "Solved", subtitle };
    const advice = "The remaining steps were not found.";
    return { tone: "open", icon: "alert", title: "Time ran out", subtitle, advice };
  }
  const { technique, reason, places, removes } = step;
  const sign = places ? "=" : "≠";
  const changes = (places ? [places] : removes).map(
    ([cell, symbol]) => `${cellName(puzzle, cell)}\u00a0${sign}\u00a0${spell(puzzle, symbol)}`,
  );
  const [name, swatch] = places ? ["Places", "placed"] : ["Removes", "removed"];
  const facts = [{ name, value: changes.join(", "), swatch }];
  const others = step.cells.filter((cell) => cell !== places?.[0]);
  if (others.length)
    facts.unshift({ name: "Uses", value: cellNames(puzzle, others), swatch: "involved" });
  if (step.denied.length) {
    const value = listed(
      step.denied.map(([cell, symbol]) => `${spell(puzzle, symbol)} at ${cellName(puzzle, cell)}`),
    );
    facts.splice(-1, 0, { name: "False on the way", value, swatch: "denied" });
  }
  const subtitle = `${mode === "play" ? "Hint" : "Step"} ${index + 1} of ${steps.length} · rated ${ratingName(step)}`;
  return { tone: "plain", icon: "bulb", title: technique, subtitle, reason, facts };
}
