// What the card should say of the board.

/** @import { Solved } from "../api.js" */
/** @import { Puzzle } from "../model/puzzle.js" */
/** @import { Replay } from "../model/replay.js" */
/** @import { State, Tone } from "../store.js" */
import { asPlayed } from "../model/game.js";
import { cellName, sideOf, spell } from "../model/puzzle.js";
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
 */

/** @param {State} state @returns {Report} */
export function report(state) {
  const {
    game,
    mode,
    replay,
    findings: { solving },
  } = state;
  if (replay) return stepReport(replay, state);
  const subtitle = summary(game.puzzle);
  if (solving?.clashes.length) return { ...clashReport(solving), subtitle };
  if (mode === "play") return { ...playReport(state), subtitle };
  if (!solving) return { tone: "plain", icon: "dots", title: unknown(state), subtitle };
  if (solving.verdict === "unsolvable") {
    const advice = "No clues clash, but the board cannot be finished. Undo, or change a clue.";
    return { tone: "bad", icon: "alert", title: "No solution", subtitle, advice };
  }
  if (mode === "explain" && solving.verdict === "multiple") {
    const advice = "Only a puzzle with one solution can be explained. Add clues under Create.";
    return { tone: "open", icon: "fork", title: "Several solutions", subtitle, advice };
  }
  if (mode === "explain") return { tone: "plain", icon: "dots", title: unknown(state), subtitle };
  return {
    ...(solving.verdict === "unique" ? uniqueReport(state) : multipleReport(solving, state)),
    subtitle,
  };
}

/** @typedef {Omit<Report, "subtitle">} Part */

/** @param {State} state */
const unknown = ({ waitingFor }) => (waitingFor.length ? "Working…" : "Not known");

/** @param {Puzzle} puzzle */
function summary(puzzle) {
  const parts = [
    sizeName(sideOf(puzzle)),
    puzzle.regions && "jigsaw",
    puzzle.diagonals && "diagonals",
    counted(puzzle.cells.filter(Boolean).length, "clue"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Solved} solving @returns {Part} */
function clashReport({ clashes }) {
  const facts = [
    { name: "Clashing", value: listed(clashes.map((clash) => clash.description)), swatch: "clash" },
  ];
  return { tone: "bad", icon: "alert", title: counted(clashes.length, "clash", "clashes"), facts };
}

/** @param {State} state @returns {Part} */
function uniqueReport(state) {
  const { rating, redundant } = state.findings;
  const spare = redundant && (cellNames(state.game.puzzle, redundant) || "None");
  const facts = [
    { name: "Rating", value: rating ? `${ratingName(rating)} · ${rating.grade}` : unknown(state) },
    ...(rating?.technique ? [{ name: "Hardest step", value: rating.technique }] : []),
    { name: "Redundant clues", value: spare ?? unknown(state), swatch: "redundant" },
  ];
  const advice =
    redundant &&
    (redundant.length
      ? "Any one of the ringed clues can go."
      : "The puzzle is minimal: it needs every clue.");
  return { tone: "good", icon: "check", title: "Exactly one solution", facts, advice };
}

/** @param {Solved} solving @param {State} state @returns {Part} */
function multipleReport({ count, capped }, state) {
  const {
    game: { puzzle },
    selected,
    findings: { prospects },
  } = state;
  const title = `${capped ? "At least " : ""}${counted(count, "solution")}`;
  const isExact = prospects?.undecided.every((symbols) => !symbols.length);
  const varying = prospects?.possible.filter((symbols) => symbols.length > 1).length;
  const value = prospects ? `${isExact ? "" : "At least "}${varying}` : unknown(state);
  const advice =
    prospects && !isExact
      ? "Time ran out. Cells with ? and dashed keys are undecided."
      : puzzle.cells[selected]
        ? "Pick a blank cell, or erase this clue to see what else fits."
        : "The keys offer only symbols that keep the puzzle solvable.";
  return {
    tone: "open",
    icon: "fork",
    title,
    facts: [{ name: "Cells that still vary", value, swatch: "varies" }],
    advice,
  };
}

/** @param {State} state @returns {Part} */
function playReport({ game, pencil, findings: { solving } }) {
  const { cells } = asPlayed(game);
  const blanks = cells.filter((symbol) => !symbol).length;
  if (solving?.solution?.every((symbol, cell) => symbol === cells[cell])) {
    return {
      tone: "good",
      icon: "check",
      title: "Solved",
      advice: "Every cell is filled, and every rule is kept.",
    };
  }
  const advice = pencil
    ? "The pencil is on: each symbol adds or removes a mark."
    : "Pick a cell, then a symbol. Check finds wrong entries, and Hint explains the next step.";
  return { tone: "plain", icon: "pencil", title: `${counted(blanks, "cell")} to go`, advice };
}

/** @param {Replay} replay @param {State} state @returns {Report} */
function stepReport({ steps, complete }, { game: { puzzle }, mode, step: index }) {
  const step = steps.at(index);
  if (!step) {
    const subtitle = `After ${counted(steps.length, "step")}`;
    if (complete) return { tone: "good", icon: "check", title: "Solved", subtitle };
    return {
      tone: "open",
      icon: "alert",
      title: "Time ran out",
      subtitle,
      advice: "The remaining steps were not found.",
    };
  }
  /** @param {string} sign @param {[number, number][]} placements */
  const spelled = (sign, placements) =>
    placements
      .map(
        ([cell, symbol]) => `${cellName(puzzle, cell)}\u00a0${sign}\u00a0${spell(puzzle, symbol)}`,
      )
      .join(", ");
  const others = step.cells.filter((cell) => cell !== step.places?.[0]);
  const facts = [
    ...(others.length
      ? [{ name: "Uses", value: cellNames(puzzle, others), swatch: "involved" }]
      : []),
    step.places
      ? { name: "Places", value: spelled("=", [step.places]), swatch: "placed" }
      : { name: "Removes", value: spelled("≠", step.removes), swatch: "removed" },
  ];
  const subtitle = `${mode === "play" ? "Hint" : "Step"} ${index + 1} of ${steps.length} · rated ${ratingName(step)}`;
  return {
    tone: "plain",
    icon: "bulb",
    title: step.technique,
    subtitle,
    reason: step.reason,
    facts,
  };
}
